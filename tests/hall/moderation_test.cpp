// What the operator can order, and what players can report.

#include "tests/support/two_players.hpp"

namespace dicehall {
namespace {

using namespace std::chrono_literals;

class Moderation : public TwoPlayers {
 protected:
  Moderation() {
    begin_game();
    const JsonValue seats = ask(ann, join)["seats"];
    anns_id = seats.items().at(0)["player"].text();
    bobs_id = seats.items().at(1)["player"].text();
  }

  JsonValue order(const std::string& type, const std::string& fields = "") {
    return ask(connect_operator(), "{'type':'" + type + "'" + fields + "}");
  }

  std::string bob_as(const std::string& field) const {
    return ",'" + field + "':'" + bobs_id + "'";
  }
  std::string report(const std::string& more = "") const {
    return "{'type':'report','table':$" + bob_as("player") + more + "}";
  }

  static std::string say(const std::string& text) {
    return "{'type':'chat','table':$,'text':'" + text + "'}";
  }

  JsonValue return_of(const Client& client) {
    return ask(connect(), "{'type':'hello','token':'" + client.token + "'}");
  }

  std::string signup_as(const std::string& name, const std::string& address = "here") {
    return outcome(connect(address), "{'type':'hello','name':'" + name + "'}");
  }

  std::string anns_id;
  std::string bobs_id;
};

TEST_F(Moderation, ABanTellsItsReasonAndEndsOnTimeThoughTheServerRestarts) {
  order("ban", bob_as("who") + ",'seconds':3600,'reason':'Insults'");
  EXPECT_THAT(expelled, ElementsAre(bob.id));
  const Time end = now + 1h;
  advance(59min);
  restart();
  const JsonValue refusal = return_of(bob);
  EXPECT_EQ(refusal["code"].text(), "banned");
  EXPECT_EQ(refusal["reason"].text(), "Insults");
  EXPECT_EQ(refusal["until"].integer(), unix_ms(end));
  EXPECT_THAT(refusal["message"].text(), HasSubstr("until 2024-10-04 01:00 UTC: Insults"));
  advance(1min);
  EXPECT_EQ(return_of(bob)["type"].text(), "welcome");
  EXPECT_THAT(order("bans")["bans"].texts(), IsEmpty());
}

TEST_F(Moderation, AMutedPlayerPlaysOnButCanPutNoWordsBeforeOthers) {
  order("mute", bob_as("who") + ",'reason':'Spam'");
  for (const std::string& words : {say("Hello"), std::string("{'type':'rename','name':'Buy now'}"),
                                   std::string("{'type':'create_tournament','name':'Buy now'}")})
    EXPECT_EQ(ask(bob, words)["reason"].text(), "Spam");
  EXPECT_EQ(outcome(ann, say("Hello")), "chat");
  EXPECT_EQ(outcome(bob, "{'type':'create','game':'slop'}"), "joined");
  order("unmute", bob_as("who"));
  EXPECT_EQ(outcome(bob, say("Sorry")), "chat");
}

TEST_F(Moderation, AMutedAddressCoversThoseWhoSignUpThereLater) {
  order("mute", ",'who':'192.0.2.1'");
  const Client again = hello("Bob again", "192.0.2.1");
  ask(again, watch);
  EXPECT_EQ(outcome(again, say("Back")), "muted");
}

TEST_F(Moderation, ClosedSignupsKeepOutOnlyNewPlayers) {
  order("close_signups", ",'who':'192.0.2.1'");
  EXPECT_EQ(signup_as("Cy", "192.0.2.1"), "signups_closed");
  EXPECT_EQ(signup_as("Cy"), "welcome");
  order("close_signups", ",'seconds':60");
  EXPECT_EQ(signup_as("Di"), "signups_closed");
  EXPECT_EQ(return_of(ann)["type"].text(), "welcome");
  const std::string code = ask(ann, "{'type':'link'}")["code"].text();
  EXPECT_EQ(outcome(connect(), "{'type':'hello','code':'" + code + "'}"), "welcome");
  advance(1min);
  EXPECT_EQ(signup_as("Di"), "welcome");
  order("open_signups", ",'who':'192.0.2.1'");
  EXPECT_EQ(signup_as("Cy", "192.0.2.1"), "welcome");
}

TEST_F(Moderation, NoNamePassesForTheHouseOrTheOperator) {
  for (const std::string name :
       {"House (perfect)", "the house",   "H o u s e",      "H\u043euse",     "H\u00f6use",
        "OPERATOR",        "0perator",    "Oper\u200bator", "Ann [admin]",    "ADMlN",
        "Adrnin",          "Moderator_7", "Dicehall",       "Deleted player", "\uff28ouse",
        "Admin1",          "TheAdmin",    "admin01",        "theadmin",       "xXAdminXx",
        "Adm1n",           "House1",      "HouseBot",       "RealOperator2",  "DicehallStaff"}) {
    EXPECT_EQ(signup_as(name), "bad_request") << name;
    EXPECT_EQ(outcome(ann, "{'type':'rename','name':'" + name + "'}"), "bad_request") << name;
  }
  for (const std::string name : {"Dr House", "Housemartin", "Badminton", "Padmini", "Ahmad Min",
                                 "Cooperator", "Theo", "The", "\u5bb6"})
    EXPECT_EQ(signup_as(name), "welcome") << name;
}

TEST_F(Moderation, ANoticeStandsUntilItRunsOut) {
  order("notice", ",'text':'Back at five','seconds':30");
  const JsonValue told = heard(ann).at(0);
  EXPECT_EQ(told["until"].integer(), unix_ms(now + 30s));
  restart();
  ann = come_back(ann);
  EXPECT_EQ(return_of(bob)["notice"]["id"], told["id"]);
  advance(29s);
  EXPECT_THAT(heard(ann), IsEmpty());
  advance(1s);
  EXPECT_EQ(heard(ann).at(0)["type"].text(), "notice_withdrawn");
  EXPECT_FALSE(return_of(bob).find("notice"));
}

TEST_F(Moderation, ANoticeIsToldOnceAndCanBeReplacedOrWithdrawn) {
  order("notice", ",'text':'First'");
  order("mute", bob_as("who"));
  order("notice", ",'text':'Second'");
  order("withdraw_notice");
  const auto told = heard(ann);
  ASSERT_EQ(told.size(), 3U);
  EXPECT_NE(told[0]["id"].text(), told[1]["id"].text());
  EXPECT_EQ(told[2]["type"].text(), "notice_withdrawn");
  EXPECT_EQ(order("withdraw_notice")["code"].text(), "bad_request");
}

TEST_F(Moderation, ARenamingReachesTheTableItsChatAndItsLog) {
  ask(bob, say("Hello"));
  heard(ann);
  order("rename", bob_as("player") + ",'name':'Robert'");
  EXPECT_EQ(heard(bob).at(0)["name"].text(), "Robert");
  EXPECT_EQ(heard(ann).at(0)["events"].items().at(0)["type"].text(), "renamed");
  EXPECT_EQ(ask(ann, "{'type':'join','table':$,'recent':1}")["chat"].items().at(0)["name"].text(),
            "Robert");
  restart_and_return();
  EXPECT_EQ(ask(ann, join)["seats"].items().at(1)["name"].text(), "Robert");
  order("delete", bob_as("player"));
  EXPECT_THAT(log(), Not(HasSubstr("Robert")));
}

TEST_F(Moderation, ARenamingReachesATournamentAndItsGames) {
  table = ask(bob, "{'type':'create_tournament','name':'Cup'}")["table"].text();
  for (const Client& player : {ann, bob}) ask(player, "{'type':'enter','table':$}");
  ask(bob, "{'type':'start','table':$}");
  advance({});
  order("rename", bob_as("player") + ",'name':'Robert'");
  restart_and_return();
  const JsonValue tournament = ask(ann, "{'type':'tournament','table':$}");
  EXPECT_THAT(tournament.dump(), testing::AllOf(HasSubstr("Robert"), Not(HasSubstr("Bob"))));
  table = tournament["playing"].items().at(0)["table"].text();
  EXPECT_THAT(ask(ann, join).dump(), testing::AllOf(HasSubstr("Robert"), Not(HasSubstr("Bob"))));
}

TEST_F(Moderation, DeletingAnOrganiserTakesTheTitleFromEveryGameFinishedOrNot) {
  const std::string cup = table =
      ask(bob,
          "{'type':'create_tournament','name':'Bob presents','house':['simple'],'wait_seconds':0}")
          ["table"]
              .text();
  ask(ann, "{'type':'enter','table':$}");
  ask(bob, "{'type':'start','table':$}");
  const auto next_game = [&] {
    advance(1s);
    return ask(ann, "{'type':'tournament','table':'" + cup + "'}")["playing"]
        .items()
        .at(0)["table"]
        .text();
  };
  const std::string finished = table = next_game();
  ask(ann, leave);
  const std::string waiting = next_game();
  EXPECT_THAT(log(), HasSubstr("Bob presents"));
  order("delete", bob_as("player"));
  for (int starts = 0; starts < 2; ++starts) {
    for (const std::string& each : {cup, finished, waiting}) {
      table = each;
      const std::string shown = ask(ann, watch).dump();
      EXPECT_THAT(shown, HasSubstr(R"("name":"Tournament")"));
      EXPECT_THAT(shown + log() + store->queries().table(TableId::parse(each).value())->snapshot,
                  Not(HasSubstr("Bob")));
    }
    restart();
    ann = come_back(ann);
  }
}

TEST_F(Moderation, AGameThatMissedTheCallingOffOfItsTournamentEndsWhenItIsTakenOver) {
  const std::string cup = table =
      ask(bob, "{'type':'create_tournament','name':'Cup','house':['simple']}")["table"].text();
  ask(ann, "{'type':'enter','table':$}");
  ask(bob, "{'type':'start','table':$}");
  advance(1s);
  table = ask(ann, "{'type':'tournament','table':$}")["playing"].items().at(0)["table"].text();
  restart([&](Recovered& recovered) {
    std::erase_if(recovered.live_tables,
                  [&](const StoredTable& stored) { return stored.id.to_string() == table; });
  });
  ask(come_back(bob), "{'type':'call_off','table':'" + cup + "'}");
  restart();
  settle();
  EXPECT_THAT(log(), HasSubstr("cancelled"));
}

TEST_F(Moderation, ARequestThatComesAfterItsPlayersDeletionIsRefused) {
  order("delete", bob_as("player"));
  EXPECT_EQ(outcome(bob, "{'type':'create','game':'slop'}"), "bad_token");
}

TEST_F(Moderation, ABotThatSaysGoodbyeIsNotEnteredAgain) {
  table = ask(bob, "{'type':'create_tournament','name':'Cup'}")["table"].text();
  const Client bot = connect();
  ask(bot, "{'type':'hello','name':'Robot','bot':true}");
  for (const std::string type : {"watch", "enter", "withdraw"})
    ask(bot, "{'type':'" + type + "','table':$}");
  EXPECT_EQ(outcome(bot, say("Goodbye")), "chat");
  EXPECT_THAT(ask(bob, "{'type':'tournament','table':$}")["standings"].items(), IsEmpty());
}

TEST_F(Moderation, AReportKeepsTheChatEvenOfOneWhoHasLeftAndRenamed) {
  ask(bob, say("Rude words"));
  ask(ann, say("Stop"));
  ask(bob, leave);
  ask(bob, "{'type':'rename','name':'Angel'}");
  heard(bob);
  for (int taps = 0; taps < 2; ++taps)
    EXPECT_EQ(outcome(ann, report(",'reason':'Insults'")), "reported");
  EXPECT_THAT(heard(bob), IsEmpty());
  restart();
  const auto reports = order("reports")["reports"].items();
  ASSERT_EQ(reports.size(), 1U);
  EXPECT_EQ(reports[0]["name"].text(), "Bob");
  EXPECT_EQ(reports[0]["by"]["player"].text(), anns_id);
  EXPECT_EQ(reports[0]["chat"].items().at(0)["text"].text(), "Rude words");
  EXPECT_EQ(order("player", bob_as("player"))["reports"].items().size(), 1U);
}

TEST_F(Moderation, OnlyThoseAtATableReportAndAreReportedAndNotWithoutEnd) {
  EXPECT_EQ(outcome(hello("Cy"), report()), "not_seated");
  EXPECT_EQ(outcome(bob, report()), "bad_request");
  EXPECT_EQ(outcome(ann, "{'type':'report','table':$,'player':'nobody'}"), "no_such_player");
  EXPECT_EQ(outcome(ann, report(",'reason':'" + std::string(281, 'x') + "'")), "bad_request");
  for (std::size_t made = 0; made < settings.reports_per_hour; ++made)
    EXPECT_EQ(outcome(ann, report()), "reported");
  EXPECT_EQ(outcome(ann, report()), "rate_limited");
}

TEST_F(Moderation, DeletingAPlayerTakesTheirWordsOutOfReportsAndThoseAboutThemAway) {
  ask(ann, say("Secret words"));
  ask(bob, say("Rude words"));
  ask(ann, report(",'reason':'Secret reason'"));
  order("mute", bob_as("who"));
  order("delete", ",'player':'" + anns_id + "'");
  EXPECT_THAT(order("reports").dump(),
              testing::AllOf(HasSubstr("Rude"), Not(HasSubstr("Secret")), Not(HasSubstr("Ann"))));
  order("delete", bob_as("player"));
  EXPECT_THAT(order("reports")["reports"].items(), IsEmpty());
  EXPECT_THAT(order("orders")["orders"].items(), IsEmpty());
}

}  // namespace
}  // namespace dicehall
