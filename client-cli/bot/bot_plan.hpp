#pragma once

#include "kit/programs/program.hpp"

namespace dicehall::client {

struct BotPlan {
  static constexpr std::string_view no_house = "none";

  std::string command;
  ProgramTimes times;
  /// If empty, it queues for the default game, and accepts invitations to any.
  std::string game;
  std::string house;  ///< If empty, the game's first strategy.
  std::int64_t house_seconds = 10;
  bool only_waits = false;
  std::string tournament;
  std::optional<std::int64_t> games;

  bool queues() const { return !only_waits && tournament.empty(); }
};

}  // namespace dicehall::client
