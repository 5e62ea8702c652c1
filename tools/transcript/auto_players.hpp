#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kit/programs/lines.hpp"
#include "kit/programs/named_programs.hpp"
#include "server/games/game.hpp"
#include "server/games/slop/events.hpp"
#include "server/games/slop/solver.hpp"

namespace dicehall::slop {

/// Decides for a property file's auto players, each by a strategy or a program.
class AutoPlayers {
 public:
  /// `strategies` has one for all auto players, or one for each. Without any, they play by the only
  /// program if there is one, and else by `simple`. Throws BadInput.
  AutoPlayers(const GameSetup& setup, const std::vector<bool>& is_auto,
              std::vector<std::string> strategies, const NamedPrograms& programs);

  bool has(Seat seat) const { return !strategies_.at(seat.index).empty(); }
  /// Throws std::runtime_error for a program's fault.
  Decision decide(const State& state);
  /// Takes every event, and tells the programs if the game is over.
  void observe(const Events& events, const State& after);

 private:
  Decision ask(Program& program, const State& state);
  Sight sight_of(Seat seat, const State& state);

  const GameDescription& game_;
  Rules rules_;
  std::string options_;
  std::vector<std::string> strategies_;  ///< By seat. Empty for a manual player.
  std::map<std::string, Program> programs_;
  std::vector<UntoldEvents> untold_;  ///< By seat.
  std::optional<Solved> solved_;
};

}  // namespace dicehall::slop
