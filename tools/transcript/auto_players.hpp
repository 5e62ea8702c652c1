#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kit/programs/named_programs.hpp"
#include "server/games/game.hpp"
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

 private:
  Decision ask(Program& program, const State& state) const;

  Rules rules_;
  std::string options_;
  std::vector<std::string> strategies_;  ///< By seat. Empty for a manual player.
  std::map<std::string, Program> programs_;
  std::optional<Solved> solved_;
};

}  // namespace dicehall::slop
