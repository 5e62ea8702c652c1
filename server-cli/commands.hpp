#pragma once

#include <string>

#include "common/flags/command_line.hpp"
#include "server/hall/interface/settings.hpp"
#include "server/net/settings.hpp"

namespace dicehall {

struct ServerSettings {
  std::string data_directory = "dicehall-data";
  std::string database;
  std::vector<std::string> nats;
  std::string nats_ca_file;
  Duration lease_length = std::chrono::seconds(5);
  std::optional<std::int64_t> tables_per_address;
  std::optional<std::int64_t> stored_per_second;
  std::optional<std::int64_t> min_free_megabytes;
  std::int64_t max_store_megabytes = 0;
  HallSettings hall;
  NetSettings net;
};

void declare_serving(const Command& program, ServerSettings& settings);
void declare_logging(const Command& flags);
void log_line(Severity severity, const std::string& text);
/// `json` is an object whose first field is `event`.
void log_event(const std::string& json);
void log_error(const char* message);
/// `health` and `admin`
void declare_admin_commands(const Command& program, const NetSettings& settings);
/// `check`, `backup`, `restore`, `migrate` and `rekey`
void declare_store_commands(const Command& program, const ServerSettings& settings);
/// `slop`, `dice-test`, `replay` and `arena`
void declare_strategy_commands(const Command& program);
void declare_offline_commands(const Command& program);

}  // namespace dicehall
