// What the gate lets through, by counts. The test says how long work takes.

#include <nlohmann/json.hpp>

#include "server/asyncapi/document.hpp"
#include "tests/support/two_players.hpp"

namespace dicehall {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::Ge;
using testing::Le;

class AtTheGate : public TwoPlayers {
 protected:
  AtTheGate() {
    settings.stopwatch = [this] { return stopwatch += between_readings; };
    settings.chats_per_minute = settings.signups_per_hour = 0;
    settings.bot_delay = {};
    restart_and_return();
    bystanders_table = create(ann, "'game':'chuck','turn_seconds':0")["table"].text();
  }

  std::vector<Client> players(std::size_t count, const std::string& address = "here") {
    std::vector<Client> all;
    while (all.size() < count) all.push_back(hello("Greedy", address));
    return all;
  }

  void post_all(const std::vector<Client>& clients, const std::string& request) {
    for (const Client& client : clients) heard(client);
    for (const Client& client : clients) post(client, request);
  }

  /// How many messages they have heard with that in them.
  std::size_t count_heard(const std::vector<Client>& clients, const std::string& part) {
    std::size_t count = 0;
    for (const Client& client : clients) count += take_count(client, with_quotes(part));
    return count;
  }

  /// Whether Ann, at the flood's address, has her move answered without any time passing.
  bool bystander_plays() {
    heard(ann);
    post(ann, "{'type':'act','action':'roll','table':'" + bystanders_table + "'}");
    settle();
    return count_heard({ann}, "'type':'update'") == 1;
  }

  /// Bob's, with 19,800 games.
  void finish_the_largest_tournament() {
    table =
        ask(bob, "{'type':'create_tournament','name':'Cup','games_per_pair':20}")["table"].text();
    for (const Client& entrant : players(45, "entrants"))
      ask(entrant, "{'type':'enter','table':$}");
    ask(bob, "{'type':'start','table':$}");
    ask(bob, "{'type':'call_off','table':$}");
    ask(bob, leave);
    advance(2s);
  }

  Microseconds stopwatch{};
  Microseconds between_readings{};
  std::string bystanders_table;
};

/// One of each type that the protocol has, with the fields that it needs.
std::vector<std::string> every_request() {
  const std::map<std::string, std::string> values{{"table", "$"},      {"game", "'slop'"},
                                                  {"action", "'add'"}, {"text", "'Hello'"},
                                                  {"name", "'Name'"},  {"player", "'p0'"}};
  // It has more schemas than a JsonValue has members.
  const auto document = nlohmann::json::parse(asyncapi::document(Shelf::built_in()->message()));
  const auto& schemas = document.at("components").at("schemas");
  std::vector<std::string> requests;
  for (const auto& message : document.at("operations").at("receiveRequest").at("messages")) {
    const std::string reference = message.at("$ref");
    const auto& named = schemas.at(reference.substr(reference.rfind('/') + 1));
    const JsonValue schema = JsonValue::parse(
        (named.contains("oneOf") ? schemas.at("SlopCreateRequest") : named).dump());
    std::string& request =
        requests.emplace_back("{'id':7,'type':" + schema["properties"]["type"]["const"].dump());
    for (const std::string& field : schema["required"].texts()) {
      if (field != "type") request.append(",'").append(field).append("':").append(values.at(field));
    }
    request += "}";
  }
  return requests;
}

TEST_F(AtTheGate, NoFloodOfAnyRequestGetsMoreThanItsShareOrHoldsUpAMove) {
  const auto greedy = players(900);
  create(bob, "'game':'chuck','options':{'rounds':1}");
  ask(bob, act("roll"));
  const auto requests = every_request();
  ASSERT_EQ(requests.size(), std::variant_size_v<request::Any>);
  for (const std::string& request : requests) {
    SCOPED_TRACE(request);
    between_readings = {};
    drop(std::exchange(bob, come_back(bob)));
    advance(5s);
    // Each now takes 10 ms or more, so an address may have 25 a second, after as many at once.
    between_readings = 10ms;
    post_all(greedy, request);
    const Work* work = hall->take_work();
    if (work != nullptr) {
      EXPECT_LE(work->queries.size() + work->maintenance.size(), 8U);
      store->commit(*work);
      hall->committed();
    }
    settle();
    EXPECT_TRUE(bystander_plays());
    advance(2s);
    const std::size_t answered = count_heard(greedy, "'re':7");
    EXPECT_THAT(answered, AllOf(Ge(10U), Le(25U + 2 * 25 + 8)));
    between_readings = {};
    advance(30s);
    EXPECT_EQ(answered + count_heard(greedy, "'re':7"), greedy.size());
  }
}

TEST_F(AtTheGate, WhatHasWaitedThirtySecondsIsRefusedAndNeverRuns) {
  const auto greedy = players(900);
  read_time = 100ms;
  post_all(greedy, "{'type':'leaderboard'}");
  std::vector<std::shared_ptr<Page>> pages;
  while (pages.size() < 300) pages.push_back(get(Fetch::Page::leaderboard, "elsewhere"));
  reads = 0;
  settle();
  advance(29s);
  const std::size_t paid_for = reads;
  EXPECT_EQ(count_heard(greedy, "rate_limited"), 0U);
  advance(2s);
  EXPECT_THAT(reads, AllOf(Ge(100U), Le(2 * (30 * 2.5 + 12)), Le(paid_for + 16)));
  const auto refused = std::ranges::count(pages, ErrorCode::rate_limited, &Page::refusal);
  EXPECT_EQ(count_heard(greedy, "rate_limited") + refused + reads, 1200U);
  EXPECT_EQ(hall->counts().waiting_at_the_gate, 0U);
}

TEST_F(AtTheGate, ALargeMessageIsNotReadBeforeItsTurnButItsRefusalHasItsId) {
  settings.bytes_per_second = 1000;
  restart_and_return();
  const std::vector noisy{connect("there"), connect("there")};
  post_all(noisy, "{'type':'games','id':7}" + std::string(60'000, ' '));
  settle();
  EXPECT_EQ(heard(noisy[0]).at(0)["type"].text(), "games");
  EXPECT_EQ(outcome(connect("there"), "{'type':'hello','name':'Cy'}"), "welcome");
  advance(30s);
  const JsonValue refusal = heard(noisy[1]).at(0);
  EXPECT_EQ(refusal["code"].text(), "rate_limited");
  EXPECT_EQ(refusal["re"].integer(), 7);
}

TEST_F(AtTheGate, ManyAddressesHaveSoManyUnderWayInAllAndHalfOfTheTime) {
  std::vector<Client> greedy;
  while (greedy.size() < 300) greedy.push_back(hello("Greedy", std::to_string(greedy.size())));
  post_all(greedy, "{'type':'history'}");
  reads = 0;
  settle();
  EXPECT_EQ(reads, 32U);
  advance({});
  between_readings = 10ms;
  post_all(greedy, "{'type':'list'}");
  EXPECT_TRUE(bystander_plays());
  between_readings = 5ms;
  advance(1s);
  EXPECT_THAT(count_heard(greedy, "tables"), AllOf(Ge(50U), Le(102U)));
}

TEST_F(AtTheGate, AFloodOfEveryKindAtOnceLeavesTheMovesTheirShare) {
  auto requests = every_request();
  std::erase_if(requests,
                [](const std::string& one) { return one.find("\"act\"") != std::string::npos; });
  std::vector<Client> greedy;
  while (greedy.size() < 600) greedy.push_back(hello("Greedy", std::to_string(greedy.size())));
  std::vector<Client> devices;
  while (devices.size() < 20) devices.push_back(come_back(ann));
  create(bob, "'game':'chuck'");
  between_readings = 1ms;
  for (std::size_t i = 0; i < greedy.size(); ++i) post(greedy[i], requests[i % requests.size()]);
  settle();
  // A thousand a second, each from a connection that is in no haste.
  for (std::size_t move = 0; move < 500; ++move) {
    between_readings = 1ms;
    advance(1ms);
    between_readings = 40us;
    const Client& device = devices[move % devices.size()];
    heard(device);
    post(device, "{'type':'act','action':'roll','table':'" + bystanders_table + "'}");
    settle();
    ASSERT_EQ(count_heard({device}, "'type':'update'"), 1U) << move;
  }
  EXPECT_GT(hall->counts().waiting_at_the_gate, 100U);
}

TEST_F(AtTheGate, AMoveThatWaitedIsRefusedIfItsHelloHasBeenUndone) {
  const Client late = connect();
  between_readings = 100ms;
  post(late, "{'type':'hello','name':'Cy'}");
  while (hall->counts().waiting_at_the_gate == 0)
    post(late, "{'type':'act','action':'roll','table':'" + bystanders_table + "'}");
  fail_a_commit();
  settle();
  advance(10s);
  EXPECT_EQ(count_heard({late}, "hello_first"), 1);
}

TEST_F(AtTheGate, ACommitsTimeIsChargedToThoseWhoWroteAndNotToTheMoves) {
  const auto greedy = players(900);
  measured.records = 40ms;
  post_all(greedy, "{'type':'link'}");
  settle();
  // Too few for a snapshot, which is more than a move.
  for (int move = 0; move < 50; ++move) {
    advance(40ms);
    ASSERT_TRUE(bystander_plays());
  }
  // Three seconds' worth is 19 such commits, of at most 8 each.
  EXPECT_THAT(count_heard(greedy, "link_code"), AllOf(Ge(19U), Le(20U * 8)));
}

TEST_F(AtTheGate, ALookUpIsChargedItsOwnTimeAndNotTheCleanUpsBesideIt) {
  hall->set_time(now += 2min);
  hall->tick();
  post(bob, "{'type':'mine'}");
  const Work* work = hall->take_work();
  ASSERT_FALSE(work->maintenance.empty());
  Committed commit{.operations = std::vector<Microseconds>(work->maintenance.size(), 250ms)};
  commit.operations.resize(work->maintenance.size() + work->queries.size(), 1us);
  store->commit(*work);
  hall->committed(commit);
  advance(20ms);
  EXPECT_EQ(outcome(bob, "{'type':'mine'}"), "mine");
  measured.operations = {250ms};
  advance(20ms);
  ask(bob, "{'type':'mine'}");
  advance(20ms);
  post(bob, "{'type':'mine'}");
  EXPECT_EQ(hall->counts().waiting_at_the_gate, 1U);
}

TEST_F(AtTheGate, TheQueuesTablesAreChargedToWhoeverQueues) {
  settings.stored_per_second = 1000;
  restart_and_return();
  std::size_t opened = 0;
  for (; hall->counts().waiting_at_the_gate == 0 && opened < 90; ++opened) {
    post(bob, "{'type':'queue','house':'never','house_after_seconds':0}");
    settle();
  }
  EXPECT_THAT(opened, AllOf(Ge(20U), Le(60U)));
}

TEST_F(AtTheGate, StalledReadersOfALongLogKeepNobodyFromAShortOne) {
  create(bob, "'game':'chuck'");
  for (int move = 0; move < 1001; ++move) {
    ask(bob, act("roll"));
    advance(5ms);
  }
  readers_keep_up = false;
  std::vector<std::shared_ptr<Page>> pages;
  while (pages.size() < 20) pages.push_back(get(Fetch::Page::log));
  table = bystanders_table;
  const auto short_log = get(Fetch::Page::log);
  settle();
  advance({});
  EXPECT_EQ(std::ranges::count(pages, 1U, &Page::parts), 8);
  EXPECT_TRUE(short_log->is_whole);
}

TEST_F(AtTheGate, EveryCopyOfABroadcastIsCharged) {
  std::vector<Client> devices;
  while (devices.size() < 900) devices.push_back(come_back(bob));
  advance(2s);
  post_all(devices, "{'type':'rename','name':'Robert'}");
  settle();
  advance(1s);
  // Two seconds' worth at 15 µs a message, and those that were under way.
  EXPECT_THAT(count_heard({bob}, "renamed"), AllOf(Ge(20U), Le(500'000 / (900 * 15) + 9U)));
  EXPECT_TRUE(bystander_plays());
}

TEST_F(AtTheGate, NoCommitWaitsForARead) {
  post(bob, "{'type':'leaderboard'}");
  EXPECT_EQ(hall->take_work(), nullptr);
  const auto under_way = hall->take_reads();
  EXPECT_TRUE(bystander_plays());
  EXPECT_THAT(heard(bob), IsEmpty());
  store->read(*under_way.at(0).query);
  under_way[0].done({});
  settle();
  EXPECT_EQ(heard(bob).at(0)["type"].text(), "leaderboard");
}

TEST_F(AtTheGate, OneLoadServesAllWhoWaitForIt) {
  finish_the_largest_tournament();
  reads = 0;
  std::vector<std::shared_ptr<Page>> pages;
  while (pages.size() < 50) pages.push_back(get(Fetch::Page::standings_csv));
  const auto asking = players(50);
  post_all(asking, "{'type':'tournament','table':$}");
  settle();
  advance({});
  EXPECT_EQ(std::ranges::count(pages, true, &Page::is_whole), 50);
  EXPECT_EQ(count_heard(asking, "'games_in_all':19800"), 50U);
  EXPECT_LE(reads, 2U) << "one for the pages, and one to bring it into memory";
}

TEST_F(AtTheGate, ALoadThatADeletionOvertakesIsMadeAgain) {
  const std::string id =
      ask(connect(), "{'type':'hello','token':'" + bob.token + "'}")["player"].dump();
  create(bob, "'game':'chuck','options':{'rounds':1}");
  ask(bob, act("roll"));
  ask(bob, leave);
  advance({});
  post(ann, watch);
  hall->take_work();
  const auto under_way = hall->take_reads();
  store->read(*under_way.at(0).query);
  EXPECT_EQ(outcome(connect_operator(), "{'type':'delete','player':" + id + "}"), "done");
  under_way[0].done({});
  settle();
  EXPECT_THAT(heard(ann).at(0).dump(), AllOf(HasSubstr("Deleted player"), Not(HasSubstr("Bob"))));
}

TEST_F(AtTheGate, ALargeAnswerGoesInPartsAndOnlyAFewAtOnce) {
  finish_the_largest_tournament();
  readers_keep_up = false;
  std::vector<std::shared_ptr<Page>> pages;
  while (pages.size() < 300) pages.push_back(get(Fetch::Page::games_csv));
  const auto far_away = get(Fetch::Page::games_csv, "elsewhere");
  settle();
  advance(31s);
  EXPECT_EQ(std::ranges::count(pages, 1U, &Page::parts), 8);
  EXPECT_EQ(std::ranges::count(pages, ErrorCode::rate_limited, &Page::refusal), 292);
  EXPECT_THAT(far_away->text.size(), AllOf(Ge(1U), Le(100'000U)));
  readers_keep_up = true;
  reads = 0;
  settle();
  advance(1s);
  EXPECT_EQ(reads, 0U) << "a download goes on with the load that it began with";
  EXPECT_TRUE(far_away->is_whole);
  EXPECT_EQ(std::ranges::count(far_away->text, '\n'), 19'801);
  EXPECT_EQ(pages[0]->text, far_away->text);
}

TEST_F(AtTheGate, ACrowdsChatIsSlowedAndNoOtherTablesIs) {
  create(bob, "'game':'chuck','turn_seconds':0");
  std::vector<Client> crowd;
  while (crowd.size() < 2000) {
    crowd.push_back(hello("Fan", std::to_string(crowd.size())));
    ask(crowd.back(), watch);
  }
  post_all(crowd, "{'type':'chat','table':$,'text':'Hello'}");
  EXPECT_TRUE(hall->is_available());
  EXPECT_TRUE(bystander_plays());
  EXPECT_THAT(count_heard({bob}, "Hello"), AllOf(Ge(1U), Le(10U)));
  EXPECT_EQ(outcome(bob, act("roll")), "update");
  table = bystanders_table;
  EXPECT_EQ(outcome(ann, "{'type':'chat','table':$,'text':'Quiet here'}"), "chat");
  for (const Client& fan : crowd) stop_listening(fan);
  advance(29s);
  EXPECT_GE(count_heard({bob}, "Hello"), 1990U);
  EXPECT_EQ(hall->counts().waiting_at_the_gate, 0U);
  EXPECT_EQ(hall->counts().refusals.at(static_cast<std::size_t>(ErrorCode::rate_limited)), 0U);
}

TEST_F(AtTheGate, PaddingGetsNobodyOutOfTheCrowdsLine) {
  create(bob, "'game':'chuck','turn_seconds':0");
  std::vector<Client> crowd;
  while (crowd.size() < 500) {
    crowd.push_back(hello("Fan", std::to_string(crowd.size())));
    ask(crowd.back(), watch);
  }
  post_all(crowd, "{'type':'chat','table':$,'text':'Hello'}" + std::string(3000, ' '));
  settle();
  EXPECT_THAT(count_heard({bob}, "Hello"), AllOf(Ge(1U), Le(40U)));
}

TEST_F(AtTheGate, AnAddressStoresTenMegabytesAndThenAHundredKilobytesASecond) {
  std::string script = "[6";
  for (int die = 1; die < 10'000; ++die) script += ",6";
  const auto greedy = players(900);
  advance(10s);
  post_all(greedy, "{'type':'create','game':'slop','practice':{'dice':[" + script + "]]}}");
  const auto stored = [&] {
    std::size_t bytes = 0;
    for (const StoredTable& one : store->recover().live_tables)
      bytes += one.header.size() + one.snapshot.size();
    return bytes;
  };
  settle();
  advance(1s);
  const std::size_t burst = stored();
  EXPECT_THAT(burst, AllOf(Ge(8'000'000U), Le(10'000'000U)));
  for (int move = 0; move < 200; ++move) {
    advance(100ms);
    ASSERT_TRUE(bystander_plays());
  }
  EXPECT_THAT(stored() - burst, AllOf(Ge(1'000'000U), Le(2'000'000U)));
  EXPECT_EQ(outcome(hello("Cy", "elsewhere"), "{'type':'create','game':'slop'}"), "joined");
}

TEST_F(AtTheGate, TournamentsOfTheHouseKeepNoNeighbourWaitingForIt) {
  for (int cup = 0; cup < 10; ++cup) {
    table = ask(bob,
                "{'type':'create_tournament','name':'Cup','games_per_pair':20,"
                "'house':['never','never','never','never']}")["table"]
                .text();
    ask(bob, "{'type':'start','table':$}");
  }
  advance(2s);
  ASSERT_GT(hall->counts().waiting_at_the_gate, 100U);
  const std::size_t before = hall->counts().announced.actions;
  advance(5s);
  EXPECT_LE(hall->counts().announced.actions - before, 5 * 800U);

  create(ann, "'game':'slop','bots':['never']");
  ask(ann, act("roll"));
  advance(100ms);
  ask(ann, act("keep"));
  advance(100ms);
  EXPECT_EQ(heard(ann).size(), 2U);
}

TEST_F(AtTheGate, OneWhoPausesGoesAheadOfNeighboursWhoNeverDo) {
  const auto greedy = players(300);
  create(bob, "'game':'chuck'");
  post_all(greedy, act("roll"));
  between_readings = 1ms;
  post_all(greedy, act("roll"));
  advance(100ms);
  ASSERT_GT(hall->counts().waiting_at_the_gate, 200U);
  for (int move = 0; move < 10; ++move) {
    EXPECT_TRUE(bystander_plays());
    advance(20ms);
  }
}

TEST_F(AtTheGate, OnePlayerHasOneTurnInARoundOnHoweverManyConnections) {
  std::vector<Client> devices;
  while (devices.size() < 500) devices.push_back(come_back(bob));
  between_readings = 10ms;
  post_all(devices, "{'type':'list'}");
  advance(2s);
  heard(ann);
  post(ann, "{'type':'list'}");
  advance(100ms);
  EXPECT_EQ(heard(ann).size(), 1U);
  EXPECT_GT(hall->counts().waiting_at_the_gate, 300U);
}

TEST_F(AtTheGate, AClassOfTwoHundredAndABotAtFiftyTablesNeverWait) {
  between_readings = 20us;
  std::vector<std::pair<Client, std::string>> seats;
  const Client bot = hello("Bot");
  for (int i = 0; i < 250; ++i) {
    advance(10ms);
    const Client player = i < 50 ? bot : hello("Pupil");
    seats.emplace_back(player, create(player, "'game':'chuck'")["table"].text());
  }
  const std::string roll = "{'type':'act','action':'roll','entropy':'" + seal_of("") +
                           "','seal':'" + seal_of("") + "','table':'";
  // Each table has a move in every two seconds, for five minutes.
  for (int move = 0; move < 250 * 150; ++move) {
    const auto& [player, own] = seats[move % seats.size()];
    post(player, roll + own + "'}");
    ASSERT_EQ(hall->counts().waiting_at_the_gate, 0U) << move;
    if (move % 10 != 9) continue;
    settle();
    advance(80ms);
  }
}

TEST_F(AtTheGate, LiftingTheRateLimitLiftsAllButDownloadsAndTheHouseAlone) {
  settings.requests_per_second = 0;
  settings.bytes_per_second = settings.stored_per_second = 1000;
  restart_and_return();
  create(bob, "'game':'chuck'");
  between_readings = 10ms;
  for (int move = 0; move < 300; ++move) ASSERT_EQ(outcome(bob, act("roll")), "update");
  const auto page = get(Fetch::Page::log);
  settle();
  EXPECT_FALSE(page->is_whole);
}

}  // namespace
}  // namespace dicehall
