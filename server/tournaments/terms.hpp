#pragma once

#include "server/games/game.hpp"

namespace dicehall::tournaments {

/// What the organiser has decided, once it has been checked.
struct Terms : message::TournamentTerms {
  static constexpr std::size_t max_entrants = 160;
  /// A snapshot has them all, and each result walks through them.
  static constexpr std::size_t max_games = 20'000;
  static constexpr int newest_rules = 2;

  /// Each throws a Refusal or a JsonError.
  Terms(message::TournamentTerms given, const GameType& its_game, int version);
  Terms(const request::CreateTournament& asked, const GameType& its_game, message::Person asker,
        TurnSeconds usual_turn_time);

  bool is_swiss() const { return system == PairingSystem::swiss; }
  std::size_t rounds_for(std::size_t entrants) const;
  /// With byes, where they count.
  std::size_t games_per_round(std::size_t entrants) const;
  /// The most entrants that keep it within the limits.
  std::size_t capacity() const;

  const GameType* type;
  int rules_version;  ///< It decides the pairings and the tie-breaks.
};

}  // namespace dicehall::tournaments
