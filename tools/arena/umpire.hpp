#pragma once

#include <algorithm>
#include <map>

#include <boost/container/static_vector.hpp>

#include "kit/programs/lines.hpp"
#include "kit/programs/named_programs.hpp"
#include "server/games/game.hpp"

namespace dicehall {

/// What all the games of an arena have in common.
struct Terms {
  const GameType& type;
  JsonValue options;
  std::size_t seats = 2;
  std::shared_ptr<const Solution> solution;  ///< If the game is solvable.
  bool keeps_moves = false;
};

/// One game between strategies.
struct Bout {
  boost::container::static_vector<std::string_view, max_seats> lineup;  ///< By seat.
  std::int64_t number = 0;     ///< Among all those of the arena.
  std::int64_t dice_seed = 0;  ///< As a practice table takes it.
  message::Outcome outcome;
  decltype(PlayedOut::given_away) given_away;
  std::optional<ProgramFault> fault;  ///< Of the one seat that has not won.
  std::vector<std::pair<Seat, Action>> moves;

  bool has_lost(Seat seat) const {
    return (fault || !outcome.winners.empty()) && std::ranges::count(outcome.winners, seat) == 0;
  }
  /// The winners share a point, or else all do.
  double share_of(Seat seat) const {
    const std::size_t sharers = outcome.winners.empty() ? lineup.size() : outcome.winners.size();
    return has_lost(seat) ? 0 : 1 / static_cast<double>(sharers);
  }
  /// The strategies, one for each seat that has lost.
  std::vector<std::string_view> losers() const;
};

/// Plays games on one thread, with a process of its own for each program.
class Umpire {
 public:
  /// A seat that makes so many moves while no dice fall is taken to be stalling.
  static constexpr int max_moves_without_dice = 1000;

  Umpire(const Terms& terms, const NamedPrograms& programs);

  /// Fills in how it went. Throws BadInput if no strategy will move.
  void play(Bout& bout);
  const std::map<std::string, Program>& programs() const { return programs_; }

 private:
  class Play;

  Program* program_called(std::string_view name);

  const Terms& terms_;
  std::unique_ptr<const Game> unplayed_;
  std::shared_ptr<const Policy> policy_;
  std::map<std::string, Program> programs_;
};

}  // namespace dicehall
