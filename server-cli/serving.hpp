#pragma once

#include <string>

#include "server/hall/interface/settings.hpp"
#include "server/net/settings.hpp"

namespace dicehall {

struct ServerSettings {
  std::string data_directory = "dicehall-data";
  std::string games_directory;
  std::string database;
  std::vector<std::string> nats;
  std::string nats_ca_file;
  std::string jwt_key_file;
  Duration lease_length = std::chrono::seconds(5);
  std::optional<std::int64_t> tables_per_address;
  std::optional<std::int64_t> stored_per_second;
  std::optional<std::int64_t> min_free_megabytes;
  std::int64_t max_store_megabytes = 0;
  HallSettings hall;
  NetSettings net;
};

/// Serves until it is told to stop, and gives the exit status. Any failure but a BadInput is
/// logged.
int run_server(ServerSettings settings);

}  // namespace dicehall
