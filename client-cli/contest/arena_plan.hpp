#pragma once

#include <chrono>

#include "protocol/requests.hpp"

namespace dicehall::client {

struct ArenaPlan {
  std::string player;
  std::vector<std::string> house;
  std::int64_t games = 200;  ///< Against each strategy.
  std::size_t tables = 20;
  std::string game{default_game};
  std::chrono::seconds time_to_arrive{60};
  std::optional<std::int64_t> turn_seconds;
  bool json = false;
};

}  // namespace dicehall::client
