#include "tests/simulation/simulation.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include <fmt/format.h>

#include "server/games/registry.hpp"
#include "server/hall/hall.hpp"
#include "tests/simulation/auditor.hpp"
#include "tests/support/seeded_bytes.hpp"
#include "tests/support/test_store.hpp"

namespace dicehall::simulation {
namespace {

/// A player's program. It follows one table at a time.
struct Client {
  std::string token;
  std::optional<ConnectionId> connection;
  bool welcomed = false;
  bool paused = false;
  bool awaiting_answer = false;

  std::string table;
  const GameType* game = nullptr;
  std::optional<std::int64_t> seat;
  std::optional<Seq> seen;
  bool listening = false;
  std::optional<JsonValue> position;
  std::string last_act;
};

class World final : public Transport {
 public:
  explicit World(std::uint64_t seed) : random_(seed), clients_(12) {
    settings_.bot_delay = Duration(50);
    settings_.turn_time = std::chrono::seconds(3);
    settings_.abandon_after = std::chrono::minutes(1);
    settings_.signups_per_hour = 0;
    start();
  }

  Totals run(std::int64_t actions) {
    for (std::int64_t step = 0; auditor_.actions() < actions; ++step) {
      promise(step < 10'000 + 200 * auditor_.actions(), "play goes on");
      if (one_in(4000)) crash();
      if (one_in(3)) turn_the_disk();
      if (one_in(8)) pass_time();
      if (one_in(4) && !draining_.empty()) {
        hall_->drained(draining_.front());
        draining_.erase(draining_.begin());
      }
      act_as(clients_[random_() % clients_.size()]);
    }
    auditor_.check_logs();
    totals_.actions = auditor_.actions();
    return totals_;
  }

  void send(ConnectionId to, std::string_view bytes, Pace /*pace*/,
            const Facts& /*facts*/) override {
    const std::string text(bytes);
    const JsonValue message = JsonValue::parse(text);
    auditor_.check_message(message, text);
    if (Client* client = find(to)) hear(*client, message, text);
  }

  void report_when_drained(ConnectionId connection) override { draining_.push_back(connection); }

  void expel(ConnectionId /*connection*/, std::string_view /*reason*/) override {}

  void resume(ConnectionId connection) override {
    if (Client* client = find(connection)) client->paused = false;
  }

 private:
  bool one_in(std::uint64_t n) { return random_() % n == 0; }

  Client* find(ConnectionId id) {
    const auto found = std::ranges::find(clients_, id, &Client::connection);
    return found == clients_.end() ? nullptr : &*found;
  }

  void start() {
    hall_ = std::make_unique<Hall>(settings_, *this, seeded_bytes(std::to_string(random_())),
                                   store_->recover(), now_);
  }

  void crash() {
    ++totals_.crashes;
    if (work_ != nullptr && one_in(2)) store_->commit(*work_);
    work_ = nullptr;
    draining_.clear();
    for (Client& client : clients_) client.connection.reset();
    start();
  }

  void turn_the_disk() {
    if (work_ == nullptr) {
      work_ = hall_->take_work();
    } else if (one_in(hall_->is_available() ? 150 : 2)) {
      ++totals_.failed_commits;
      Work doomed = *std::exchange(work_, nullptr);
      doomed.lease_changes.emplace_back([] { throw StoreError("the disk is full"); });
      try {
        store_->commit(doomed);
      } catch (const StoreError&) {
        hall_->commit_failed();
      }
    } else {
      store_->commit(*std::exchange(work_, nullptr));
      hall_->committed();
    }
  }

  void pass_time() {
    hall_->set_time(now_ += Duration(random_() % (one_in(200) ? 10'000 : 60)));
    if (hall_->next_due().value_or(Time::max()) <= now_) hall_->tick();
  }

  void act_as(Client& client) {
    if (!client.connection) {
      client.connection = ConnectionId{++last_id_};
      client.welcomed = client.paused = client.awaiting_answer = client.listening = false;
      hall_->connect(*client.connection, {"here"});
    } else if (one_in(150)) {
      hall_->disconnect(std::exchange(client.connection, {}).value());
    } else if (client.paused || client.awaiting_answer) {
      return;
    } else if (!client.welcomed) {
      ask(client, client.token.empty()
                      ? R"("type":"hello","name":"Sim")"
                      : fmt::format(R"("type":"hello","token":"{}")", client.token));
    } else if (!client.last_act.empty() && one_in(6)) {
      ++totals_.repeated_requests;
      deliver(client, client.last_act);
    } else if (!client.listening) {
      find_a_table(client);
    } else if (one_in(client.seat ? 250 : 10) || (*client.position)["status"].text() == "over") {
      ask(client, fmt::format(R"("type":"leave","table":"{}")", std::exchange(client.table, "")));
      client.listening = false;
    } else if ((*client.position)["status"].text() == "open" && one_in(20)) {
      ask(client, fmt::format(R"("type":"start","table":"{}","bots":["simple"])", client.table));
    } else {
      play(client);
    }
  }

  void find_a_table(Client& client) {
    static constexpr std::array kinds{
        R"("game":"slop","seats":3,"options":{"dice":2})", R"("game":"slop","bots":["simple"])",
        R"("game":"slop","practice":{"dice":[[1,2],[3]]})", R"("game":"chuck","bots":["simple"])",
        R"("game":"chuck","seats":4,"options":{"rounds":9})"};
    if (client.table.empty()) {
      client.table = clients_[random_() % clients_.size()].table;
      client.seen = one_in(2) ? std::optional<Seq>(0) : std::nullopt;
    }
    if (client.table.empty()) {
      client.seen.reset();
      ask(client, fmt::format(R"("type":"create","key":"{}",{})", random_() % 500,
                              kinds.at(random_() % kinds.size())));
      return;
    }
    if (client.seen) ++totals_.catch_ups;
    ask(client,
        fmt::format(R"("type":"{}","table":"{}"{})", one_in(8) ? "watch" : "join", client.table,
                    client.seen ? fmt::format(R"(,"since":{})", *client.seen) : ""));
  }

  void play(Client& client) {
    for (const JsonValue& turn : (*client.position)["waiting"].items()) {
      if (turn["seat"].integer() != client.seat) continue;
      const auto names = turn["actions"].texts();
      const std::string& name = names[random_() % names.size()];
      std::vector<Action> actions = client.game->sample_actions;
      std::erase_if(actions, [&](const Action& action) { return action.name != name; });

      JsonWriter act;
      act.begin_message("act").field("id", ++last_id_).field("table", client.table);
      actions.at(random_() % actions.size()).write_fields(act);
      act.field("step", turn["step"].integer()).field("entropy", std::to_string(random_()));
      client.last_act = act.end_object().take();
      if (!one_in(20)) deliver(client, client.last_act);
    }
  }

  void ask(Client& client, const std::string& fields) {
    client.awaiting_answer = true;
    deliver(client, "{\"id\":0," + fields + "}");
  }

  void deliver(Client& client, const std::string& text) {
    client.paused = !hall_->receive(client.connection.value(), text);
  }

  static void hear(Client& client, const JsonValue& message, const std::string& text) {
    const std::string& type = message["type"].text();
    const auto re = message.find("re");
    const bool is_answer = re && re->integer() == 0;
    promise(!is_answer || client.awaiting_answer, "a request has one answer", text);
    if (is_answer) client.awaiting_answer = false;

    if (type == "welcome") {
      client.token = message["token"].text();
      client.welcomed = true;
    } else if (type == "joined") {
      hear_joined(client, message);
    } else if (type == "error") {
      const std::string& code = message["code"].text();
      promise(code != "bad_token" && code != "bad_since" && code != "no_such_table",
              "nothing that was announced is forgotten", text);
      if (is_answer && code == "table_full") client.table.clear();
      // The outcome is unknown, so a client at a table asks for it again.
      if (is_answer && code == "unavailable") client.listening = false;
    } else if (type == "update" && client.listening && message["table"].text() == client.table) {
      const Seq seq = message["seq"].integer();
      promise(seq <= client.seen.value() + 1, "there is no gap in seq", text);
      if (seq == client.seen.value() + 1) client.position = message;
      client.seen = std::max(seq, client.seen.value());
    }
  }

  static void hear_joined(Client& client, const JsonValue& joined) {
    if (client.listening || !client.seen) client.seen = joined["seq"].integer();
    client.table = joined["table"].text();
    client.game = &game_type(joined["game"].text());
    client.seat = joined.find("seat") ? std::optional(joined["seat"].integer()) : std::nullopt;
    client.position = joined;
    client.listening = true;
  }

  std::mt19937_64 random_;
  HallSettings settings_;
  Time now_{std::chrono::days(20'000)};
  std::unique_ptr<Store> store_ = open_test_store();
  Auditor auditor_{*store_};
  std::unique_ptr<Hall> hall_;
  const Work* work_ = nullptr;
  std::vector<Client> clients_;
  std::vector<ConnectionId> draining_;
  std::uint64_t last_id_ = 0;
  Totals totals_;
};

}  // namespace

Totals simulate(std::uint64_t seed, std::int64_t actions) {
  return World(seed).run(actions);
}

}  // namespace dicehall::simulation
