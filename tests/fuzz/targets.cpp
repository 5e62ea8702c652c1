#include "tests/fuzz/targets.hpp"

#include <future>
#include <sstream>
#include <utility>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"
#include "protocol/plain_act.hpp"
#include "server/hall/hall.hpp"
#include "server/lua/scripted_type.hpp"
#include "server/store/sqlite/sqlite_store.hpp"
#include "tests/support/reading.hpp"
#include "tests/support/seeded_bytes.hpp"
#include "tests/support/site.hpp"
#include "tools/game_check/random_play.hpp"
#include "tools/replay/replay.hpp"
#include "tools/transcript/transcript.hpp"

namespace dicehall {
namespace {

constexpr ConnectionId operators_connection{2};

class FuzzedHall final : public Transport {
 public:
  FuzzedHall() {
    for (const auto id : {ConnectionId{0}, ConnectionId{1}}) {
      hall_.connect(id, {"here"});
      request(id, R"({"type":"hello","name":"Fuzz"})");
    }
    hall_.connect(operators_connection, {.address = "office", .is_operator = true});
  }

  void request(ConnectionId from, std::string text) {
    if (const auto at = text.find('$'); at != std::string::npos) text.replace(at, 1, table_);
    if (const auto at = text.find('@'); at != std::string::npos) text.replace(at, 1, player_);
    if (text.starts_with('?')) return greet(text.substr(1));
    if (text.empty()) {
      hall_.set_time(now_ += std::chrono::minutes(1));
      hall_.tick();
    } else {
      is_read_plainly(text);
      static_cast<void>(hall_.receive(from, text));
    }
    while (!hall_.is_settled()) {
      if (const Work* work = hall_.take_work()) {
        store_->commit(*work);
        hall_.committed();
      }
      read_for(hall_, *store_);
      for (const ConnectionId id : std::exchange(draining_, {})) hall_.drained(id);
    }
  }

  /// From a new connection. Claims in braces are signed, and anything else is the JWT itself.
  void greet(const std::string& text) {
    const ConnectionId id{++last_connection_};
    hall_.connect(id, {"here"});
    const std::string jwt =
        text.starts_with('{') ? jwt_with(text.substr(1, text.size() - 2)) : text;
    request(id, R"({"type":"hello","jwt":")" + jwt + "\"}");
  }

  /// Whatever was accepted must load again.
  bool restart() {
    const Hall restarted({}, *this, seeded_bytes("again"), store_->recover(), now_);
    if (restarted.counts().tables_set_aside != 0)
      throw std::logic_error("a table cannot be restored");
    return !table_.empty();
  }

  void send(ConnectionId /*to*/, std::string_view text, Pace /*pace*/) override {
    try {
      const JsonValue message = JsonValue::parse(text);
      if (const auto table = message.find("table")) table_ = table->text();
      if (const auto player = message.find("player")) player_ = player->text();
    } catch (const JsonError&) {
      throw std::logic_error("the server sent bad JSON: " + std::string(text));
    }
  }

  void report_when_drained(ConnectionId connection) override { draining_.push_back(connection); }
  void expel(ConnectionId /*connection*/, std::string_view /*reason*/) override {}
  void resume(ConnectionId /*connection*/) override {}

 private:
  Time now_{std::chrono::days(20'000)};
  std::unique_ptr<Store> store_ = open_sqlite_store(":memory:");
  std::uint64_t last_connection_ = 2;
  Hall hall_{{.login_site = test_site()}, *this, seeded_bytes("fuzz"), store_->recover(), now_};
  std::vector<ConnectionId> draining_;
  std::string table_;
  std::string player_;
};

}  // namespace

bool is_read_plainly(std::string_view text) {
  const auto plain = PlainAct::read(text);
  if (!plain) return false;
  const JsonValue message = JsonValue::parse(text);
  if (request_text(plain->act, plain->id) !=
      request_text(std::get<request::Act>(read_request(message)), read_request_id(message)))
    throw std::logic_error("the two readers differ on " + std::string(text));
  return true;
}

bool fuzz_requests(std::string_view bytes) {
  FuzzedHall hall;
  std::uint64_t turn = 0;
  for (const std::string_view line : lines_of(bytes)) {
    if (line.starts_with('!')) {
      hall.request(operators_connection, std::string(line.substr(1)));
    } else {
      hall.request(ConnectionId{turn++ % 2}, std::string(line));
    }
  }
  return hall.restart();
}

bool fuzz_properties(std::string_view bytes) {
  try {
    GameFile file = GameFile::read(Properties("fuzz", bytes));
    file.practice.seed = file.practice.seed.value_or(0);
    std::stringstream console;
    play_transcript(file, {.all_auto = true}, {console, console, console});
    return true;
  } catch (const BadInput&) {
    return false;
  }
}

bool fuzz_log(std::string_view bytes) {
  try {
    replay_log("fuzz", bytes);
    return true;
  } catch (const BadInput&) {
    return false;
  } catch (const WrongUpdate&) {
    return false;
  }
}

bool fuzz_script(std::string_view bytes) {
  const auto play = [bytes] {
    try {
      const Script script{"fuzz", std::string(bytes)};
      const lua::ScriptedType type(script);
      RandomPlay game(type, 1);
      while (!game.table().over() && game.table().seq() < 8) game.move_with_care();
      return true;
    } catch (const std::runtime_error&) {
      return false;
    }
  };
  // A thread's sandbox keeps all that it has compiled.
  return std::async(std::launch::async, play).get();
}

}  // namespace dicehall
