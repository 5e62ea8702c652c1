// The hall and SQLite, with the default limits and no socket, for callgrind. The hall repeats
// itself, so the games are played once to learn the requests, which `counted` then serves with no
// client's work in between. It prints how many were actions. See docs/performance.md.

#include <fstream>

#include <fmt/format.h>

#include "protocol/messages.hpp"
#include "server/hall/hall.hpp"
#include "server/store/sqlite/sqlite_store.hpp"

namespace dicehall {
namespace {

using namespace std::string_literals;

constexpr std::size_t tables = 32;
/// After these the games no longer end together.
constexpr std::size_t rounds_to_warm_up = 150;
constexpr std::size_t counted_rounds = 400;

/// A request for each table. Table n has the connections 2n and 2n + 1.
using Round = std::array<std::pair<std::size_t, std::string>, tables>;

std::unique_ptr<Store> new_store(const std::string& file) {
  std::ofstream(file).close();
  return open_sqlite_store(file);
}

class Server : Transport {
 public:
  explicit Server(const std::string& file)
      : store_(new_store(file)),
        hall_(
            HallSettings(), *this, [this] { return sha256(std::to_string(++draws_)); },
            store_->recover(), now_) {
    for (std::size_t number = 0; number < 2 * tables; ++number)
      hall_.connect(ConnectionId{number}, {fmt::format("192.0.2.{}", number)});
  }

  void serve(const Round& round) {
    hall_.set_time(now_ += std::chrono::milliseconds(20));
    for (const auto& [connection, text] : round)
      static_cast<void>(hall_.receive(ConnectionId{connection}, text));
    if (hall_.next_due().value_or(Time::max()) <= now_) hall_.tick();
    while (const Work* work = hall_.take_work()) {
      store_->commit(*work);
      hall_.committed();  // As if it took no time, or the gate would make up for valgrind's.
    }
  }

  std::size_t actions() const { return hall_.counts().announced.actions; }

  /// The latest message at each table that shows its state.
  std::array<std::string, tables> heard;

 private:
  void send(ConnectionId to, std::string_view text, Pace /*pace*/) override {
    if (text.starts_with(R"({"type":"error")")) throw std::runtime_error(std::string(text));
    if (text.starts_with(R"({"type":"update")") || text.starts_with(R"({"type":"joined")"))
      heard.at(static_cast<std::size_t>(to) / 2) = text;
  }
  void report_when_drained(ConnectionId /*connection*/) override {}
  void resume(ConnectionId /*connection*/) override {}
  void expel(ConnectionId /*connection*/, std::string_view /*reason*/) override {}

  int draws_ = 0;
  Time now_{std::chrono::years(50)};
  std::unique_ptr<Store> store_;
  Hall hall_;
};

/// The seat that goes on, and its request, as in peers/driver.js.
std::pair<std::size_t, std::string> next_request(const std::string& latest, std::size_t id) {
  const JsonValue heard = JsonValue::parse(latest.empty() ? R"({"status":"over"})" : latest);
  if (heard["status"].text() == "over") return {0, R"({"type":"create","game":"slop"})"};
  const std::string& table = heard["table"].text();
  if (heard["status"].text() == "open")
    return {1, fmt::format(R"({{"type":"join","table":"{}"}})", table)};
  const auto turn = read_as<message::Turn>(heard["waiting"].items().at(0));
  const Bytes32 chance = sha256(latest);
  return {
      turn.seat.index,
      fmt::format(
          R"({{"type":"act","id":{},"table":"{}","action":"{}","step":{},"entropy":"{:.24}"}})", id,
          table, turn.actions.at(chance.back() % turn.actions.size()), turn.step, to_hex(chance))};
}

std::vector<Round> play(Server&& server) {
  std::vector<Round> rounds(rounds_to_warm_up + counted_rounds);
  for (std::size_t number = 0; number < rounds.size(); ++number) {
    for (std::size_t table = 0; table < tables; ++table) {
      const auto [seat, text] = number < 2 ? std::pair(number, R"({"type":"hello","name":"Ada"})"s)
                                           : next_request(server.heard.at(table), number);
      rounds[number].at(table) = {2 * table + seat, text};
    }
    server.serve(rounds[number]);
  }
  return rounds;
}

[[gnu::noinline]] void counted(Server& server, std::span<const Round> rounds) {
  for (const Round& round : rounds) server.serve(round);
}

void run(const std::string& folder) {
  const std::vector<Round> rounds = play(Server(folder + "/first"));
  Server server(folder + "/second");
  for (const Round& round : std::span(rounds).first(rounds_to_warm_up)) server.serve(round);
  const auto before = server.actions();
  counted(server, std::span(rounds).last(counted_rounds));
  fmt::print("{}\n", server.actions() - before);
}

}  // namespace
}  // namespace dicehall

int main(int count, char** arguments) try {
  dicehall::run(std::span(arguments, count).back());
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
