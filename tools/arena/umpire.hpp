#pragma once

#include <array>
#include <map>

#include "kit/programs/named_programs.hpp"
#include "server/games/game.hpp"

namespace dicehall {

/// What all the games of an arena have in common.
struct Terms {
  const GameType& type;
  JsonValue options;
  std::shared_ptr<const Solution> solution;  ///< If the game is solvable.
  bool keeps_moves = false;
};

/// One game between two strategies.
struct Bout {
  std::array<std::string_view, 2> lineup;
  std::int64_t dice_seed = 0;  ///< As a practice table takes it.
  PlayedOut result;
  std::optional<ProgramFault> fault;  ///< Of the seat that did not win.
  std::vector<std::pair<Seat, Action>> moves;

  bool is_won_by(Seat seat) const { return result.winners == std::vector{seat}; }
};

/// Plays games on one thread, with a process of its own for each program.
class Umpire {
 public:
  /// A seat that makes so many moves while no dice fall is taken to be stalling.
  static constexpr int max_moves_without_dice = 1000;

  Umpire(const Terms& terms, const NamedPrograms& programs);

  /// Throws BadInput if neither strategy will move.
  Bout play(std::array<std::string_view, 2> lineup, std::int64_t dice_seed);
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
