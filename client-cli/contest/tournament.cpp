#include <algorithm>
#include <fstream>
#include <iostream>
#include <list>

#include <fmt/format.h>
#include <unistd.h>

#include "client-cli/contest/contests.hpp"
#include "client-cli/contest/standings.hpp"
#include "client-cli/plain/line_reader.hpp"
#include "common/files/text_file.hpp"
#include "common/proofs/proof.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

using Pairing = std::array<std::size_t, 2>;

/// Everyone against everyone, in rounds by the circle method. Each has the first seat in half
/// their games, give or take one.
std::list<Pairing> round_robin(std::size_t entrants) {
  const std::size_t places = entrants + entrants % 2;
  std::list<Pairing> pairings;
  for (std::size_t round = 0; round + 1 < places; ++round) {
    for (std::size_t i = 0; i < places / 2; ++i) {
      const std::size_t one = (round + i) % (places - 1);
      const std::size_t other = i == 0 ? places - 1 : (round + places - 1 - i) % (places - 1);
      if (other >= entrants) continue;
      pairings.push_back((one < other) == ((one + other) % 2 == 0) ? Pairing{one, other}
                                                                   : Pairing{other, one});
    }
  }
  return pairings;
}

class Tournament {
 public:
  Tournament(Loop& loop, const Account& account, const TournamentPlan& plan)
      : loop_(loop),
        plan_(plan),
        referee_(loop, account, plan.terms, [this](const JsonValue& message) { sign_up(message); }),
        input_(loop, [this](const std::optional<std::string>& line) { take_line(line); }) {
    if (!plan.csv_file.empty() && !std::ofstream(plan.csv_file, std::ios::app)) {
      throw BadInput(printable(plan.csv_file) + ": cannot write to it");
    }
    referee_.when_ready([this](const GameDescription& game) { open_desk(game); });
  }

 private:
  /// People sign up in the chat of a table where nothing else happens, so any client will do.
  void open_desk(const GameDescription& game) {
    const auto fields = [&](JsonWriter& json) {
      json.field("game", game.name).field("seats", 2).field("private", true);
      json.field("bots", std::vector{game.strategies.front().name});
      json.field("turn_seconds", 0).field("key", fresh_entropy());
    };
    referee_.session().request("create", fields, [this](const JsonValue& joined) {
      throw_if_error(joined);
      desk_ = printable(joined["table"].text());
      referee_.also_watch(desk_);
      std::cout << fmt::format(
                       "Sign-up code: {}\nTo enter, watch that table and say anything in its "
                       "chat:\n  {}\n{}\n",
                       desk_, referee_.session().public_address().table_url(desk_),
                       plan_.entrants == 0
                           ? "Press Enter to start."
                           : fmt::format("It starts with {} entrants.", plan_.entrants))
                << std::flush;
      if (plan_.entrants == 0) input_.read_next();
    });
  }

  void sign_up(const JsonValue& message) {
    if (total_ != 0 || message["type"].text() != "chat" || entrants_.size() == max_entrants) return;
    const std::string player = printable(message["player"].text());
    if (std::ranges::count(entrants_, player, &Entrant::player) != 0) return;
    entrants_.push_back({player, printable(message["name"].text())});
    std::cout << fmt::format("{:>4}. {}\n", entrants_.size(), entrants_.back().name) << std::flush;
    if (entrants_.size() == plan_.entrants) start();
  }

  void take_line(const std::optional<std::string>& line) {
    if (!line) throw BadInput("the input has ended; give --entrants to start without Enter");
    if (entrants_.size() >= 2) {
      start();
      return;
    }
    std::cout << "It takes two entrants or more.\n" << std::flush;
    input_.read_next();
  }

  void start() {
    waiting_ = round_robin(entrants_.size());
    total_ = waiting_.size();
    start_games();
  }

  /// A game starts as soon as both its players are free, so a slow one holds up nobody else.
  void start_games() {
    std::erase_if(waiting_, [&](const Pairing& pairing) {
      Entrant& first = entrants_[pairing[0]];
      Entrant& second = entrants_[pairing[1]];
      if (first.busy || second.busy) return false;
      first.busy = second.busy = true;
      referee_.play({{{first.player}, {second.player}}},
                    [this, pairing](const auto& result) { score(pairing, result); });
      return true;
    });
  }

  void score(const Pairing& pairing, const Referee::Result& result) {
    for (std::size_t side = 0; side < pairing.size(); ++side) {
      Entrant& entrant = entrants_[pairing.at(side)];
      const std::array tallies{&entrant.won, &entrant.drawn, &entrant.lost, &entrant.absent};
      ++*tallies.at(static_cast<std::size_t>(result.at(side).verdict));
      entrant.busy = false;
    }
    // After every game, so that stopping early loses no result.
    if (!plan_.csv_file.empty() && !(std::ofstream(plan_.csv_file, std::ios::binary)
                                     << standings_csv(entrants_) << std::flush)) {
      std::cerr << printable(plan_.csv_file) << ": cannot write to it\n";
    }
    ++played_;
    show_standings();
    if (played_ < total_) {
      start_games();
      return;
    }
    referee_.session().request(
        "leave", [&](JsonWriter& json) { json.field("table", desk_); },
        [this](const JsonValue& /*answer*/) { loop_.stop(EXIT_SUCCESS); });
  }

  void show_standings() const {
    constexpr std::size_t fits_a_screen = 20;
    const bool on_terminal = isatty(STDOUT_FILENO) != 0;
    const bool round_ended = played_ % (entrants_.size() / 2) == 0;
    if (!on_terminal && !round_ended) return;
    std::cout << (on_terminal ? "\x1b[H\x1b[J" : "\n")
              << fmt::format("After {} of {} games\n", played_, total_)
              << standings_text(entrants_, played_ == total_ ? entrants_.size() : fits_a_screen)
              << std::flush;
  }

  Loop& loop_;
  const TournamentPlan& plan_;
  Referee referee_;
  LineReader input_;
  std::string desk_;
  std::vector<Entrant> entrants_;
  std::list<Pairing> waiting_;
  std::size_t total_ = 0;
  std::size_t played_ = 0;
};

}  // namespace

int run_tournament(const Account& account, const TournamentPlan& plan) {
  Loop loop;
  Tournament tournament(loop, account, plan);
  return loop.run();
}

}  // namespace dicehall::client
