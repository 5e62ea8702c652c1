#pragma once

#include <algorithm>
#include <functional>
#include <thread>

#include "protocol/requests.hpp"
#include "server/shelf/shelf.hpp"
#include "tools/arena/results.hpp"
#include "tools/arena/saved_games.hpp"

namespace dicehall {

struct ArenaPlan {
  const GameType* game = &built_in_game(default_game);
  std::string options = "{}";
  std::optional<std::size_t> seats;     ///< By default two, or as near as the game has.
  std::vector<std::string> strategies;  ///< None is all, the programs first.
  NamedPrograms programs;
  std::int64_t games = 100'000;  ///< For each party.
  std::int64_t seed = 1;
  unsigned threads = std::max(1U, std::thread::hardware_concurrency());
  std::string save_folder;  ///< Empty if no game is saved.
  GameSelection games_to_save;
};

/// Both are called on the caller's thread.
struct ArenaNews {
  std::function<void(double share)> progress = [](double /*share*/) {};
  /// Of each program.
  std::function<void(const std::string& text)> first_fault = [](const std::string& /*text*/) {};
};

/// Plays every party of the strategies that fills a table. The result does not depend on the number
/// of threads, unless a program has a memory or chance of its own. Throws BadInput for a bad plan.
ArenaResults run_arena(const ArenaPlan& plan, const ArenaNews& news = {});

}  // namespace dicehall
