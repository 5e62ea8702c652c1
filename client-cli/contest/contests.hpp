#pragma once

#include "client-cli/contest/referee.hpp"

namespace dicehall::client {

struct ArenaPlan {
  std::string player;
  std::vector<std::string> house;
  std::int64_t games = 200;  ///< Against each strategy.
  std::size_t tables = 20;
  Referee::Terms terms;
  bool json = false;
};

/// Their games at one time stay within a server's usual limit on one player's tables.
inline constexpr std::size_t max_entrants = 160;

struct TournamentPlan {
  std::size_t entrants = 0;  ///< Starts once so many have signed up; zero waits for Enter.
  std::string csv_file;
  Referee::Terms terms;
};

/// Both return the exit status.
int run_arena(const Account& account, const ArenaPlan& plan);
int run_tournament(const Account& account, const TournamentPlan& plan);

}  // namespace dicehall::client
