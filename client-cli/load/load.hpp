#pragma once

#include <chrono>
#include <vector>

#include "client-cli/net/server_address.hpp"

namespace dicehall::client {

struct LoadPlan {
  std::size_t tables = 100;
  std::size_t rate = 0;  ///< Actions a second over all tables; zero is as fast as possible.
  std::size_t spectators = 0;
  std::chrono::milliseconds duration = std::chrono::seconds(10);
  std::chrono::milliseconds warm_up = std::chrono::seconds(1);
  std::vector<ServerAddress> more_servers;
  std::string password;
  bool json = false;
};

/// Plays real games against a server, prints how it coped, and returns the exit status.
int run_load(const ServerAddress& server, const LoadPlan& plan);

}  // namespace dicehall::client
