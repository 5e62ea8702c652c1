#include "tests/support/test_hall.hpp"

#include <utility>

#include "tests/support/reading.hpp"
#include "tests/support/seeded_bytes.hpp"
#include "tests/support/test_store.hpp"

namespace dicehall {

TestHall::TestHall() : store(open_test_store()) {
  restart();
}

void TestHall::restart(const std::function<void(Recovered&)>& alter) {
  Recovered recovered = store->recover();
  if (alter) alter(recovered);
  hall = std::make_unique<Hall>(settings, *this, seeded_bytes(std::to_string(++starts_)), recovered,
                                now);
  draining.clear();
  writing_.clear();
}

void TestHall::settle() {
  do {
    if (const Work* work = hall->take_work()) {
      store->commit(*work);
      hall->committed(measured);
    }
    reads += read_for(*hall, *store, read_time);
    while (const auto job = hall->take_job()) {
      (*job)();
      hall->job_done();
    }
    if (!readers_keep_up) continue;
    for (const ConnectionId connection : std::exchange(draining, {})) hall->drained(connection);
    for (const ConnectionId connection : std::exchange(writing_, {}))
      hall->part_written(connection);
  } while (!hall->is_settled() || (readers_keep_up && !writing_.empty()));
}

void TestHall::fail_a_commit() {
  ASSERT_NE(hall->take_work(), nullptr);
  hall->commit_failed();
}

void TestHall::fail_queries() {
  Work work = *hall->take_work();
  const auto queries = std::exchange(work.queries, {});
  for (const auto& query : queries) query->failure = "a bad page";
  store->commit(work);
  hall->committed();
  const auto begun = hall->take_reads();
  ASSERT_FALSE(queries.empty() && begun.empty());
  for (const Read& one : begun) {
    one.query->failure = "a bad page";
    one.done({});
  }
}

void TestHall::advance(Duration time) {
  const Time end = now + time;
  while (hall->next_due().value_or(Time::max()) <= end) {
    hall->set_time(now = std::max(now, hall->next_due().value()));
    hall->tick();
    settle();
  }
  hall->set_time(now = end);
}

void TestHall::leap(Duration time) {
  // Expiry goes on in parts, a moment apart.
  const Duration moment = std::chrono::milliseconds(200);
  hall->set_time(now += time - moment);
  advance(moment);
}

TestHall::Client TestHall::connect(const std::string& address) {
  Client client{ConnectionId{++connections_}};
  hall->connect(client.id, {address});
  return client;
}

TestHall::Client TestHall::connect_operator() {
  Client client{ConnectionId{++connections_}};
  hall->connect(client.id, {.address = "office", .is_operator = true});
  return client;
}

TestHall::Client TestHall::hello(const std::string& name, const std::string& address) {
  Client client = connect(address);
  client.token = ask(client, "{'type':'hello','name':'" + name + "'}")["token"].text();
  return client;
}

TestHall::Client TestHall::come_back(const Client& before) {
  Client client = connect();
  client.token = ask(client, "{'type':'hello','token':'" + before.token + "'}")["token"].text();
  return client;
}

void TestHall::drop(const Client& client) {
  hall->disconnect(client.id);
  settle();
}

void TestHall::post(const Client& client, const std::string& request) {
  std::string text = with_quotes(request);
  if (const auto at = text.find('$'); at != std::string::npos)
    text.replace(at, 1, '"' + table + '"');
  static_cast<void>(hall->receive(client.id, text));
}

JsonValue TestHall::ask(const Client& client, const std::string& request) {
  auto& inbox = inboxes_[client.id];
  inbox.clear();
  post(client, request);
  settle();
  JsonValue answer = JsonValue::parse(inbox.at(0));
  inbox.erase(inbox.begin());
  return answer;
}

std::string TestHall::outcome(const Client& client, const std::string& request) {
  const JsonValue answer = ask(client, request);
  return answer.find("code").value_or(answer["type"]).text();
}

JsonValue TestHall::create(const Client& client, const std::string& fields) {
  JsonValue joined = ask(client, "{'type':'create'," + fields + "}");
  table = joined["table"].text();
  return joined;
}

std::vector<JsonValue> TestHall::heard(const Client& client) {
  std::vector<JsonValue> messages;
  for (const auto& text : std::exchange(inboxes_[client.id], {})) {
    messages.push_back(JsonValue::parse(text));
  }
  return messages;
}

std::size_t TestHall::take_count(const Client& client, std::string_view part) {
  return std::ranges::count_if(std::exchange(inboxes_[client.id], {}), [part](const auto& text) {
    return text.find(part) != std::string::npos;
  });
}

std::shared_ptr<TestHall::Page> TestHall::get(Fetch::Page kind, const std::string& address) {
  const ConnectionId id{++connections_};
  auto page = std::make_shared<Page>();
  const auto answer = [=, this](const std::string& part, bool is_last) {
    page->text += part;
    ++page->parts;
    page->is_whole = is_last;
    if (!is_last) writing_.push_back(id);
    return part.size();
  };
  hall->fetch(id, {address,
                   "route " + std::to_string(static_cast<int>(kind)),
                   kind,
                   TableId::parse(table).value_or(TableId{}),
                   kind == Fetch::Page::leaderboard ? "slop" : "",
                   {},
                   answer,
                   [page](const Refusal& refusal) { page->refusal = refusal.code(); }});
  return page;
}

std::string TestHall::log() {
  const auto page = get(Fetch::Page::log, "reader " + std::to_string(connections_));
  settle();
  return page->text;
}

void TestHall::send(ConnectionId to, std::string_view text, Pace /*pace*/) {
  if (!unheard_.contains(to)) inboxes_[to].emplace_back(text);
}

}  // namespace dicehall
