#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "client-cli/session/session.hpp"

namespace dicehall::client {

/// The request that leads to a table: a `create`, `join`, `watch`, `queue` or `rematch`.
struct TableRequest {
  std::string type;
  Session::Fields fields;
  /// For fields of the request that came from a file: where in it.
  std::map<std::string, std::string> places;

  /// Throws if the answer is a refusal, pointing into the file where it can.
  void check(const JsonValue& answer) const;

  static TableRequest join(const std::string& table);
  static TableRequest watch(const std::string& table);
  /// `house` is the strategy to play if nobody comes, or empty to wait on.
  static TableRequest queue(bool meet_bots, const std::string& house);
  static TableRequest rematch(const std::string& finished_table);
};

/// What `dicehall play` can ask for.
struct NewTable {
  std::string game;
  std::vector<std::string> bots;
  std::string properties_file;
  std::optional<std::int64_t> seats;
  std::optional<std::int64_t> turn_seconds;
  std::optional<std::int64_t> seed;
  bool is_private = false;

  std::optional<std::int64_t> dice;
  bool classic = false;
  std::string finish;
  std::optional<std::int64_t> rounds;

  /// Throws BadInput for a bad property file.
  TableRequest request() const;
};

/// The command that brings someone to a table.
std::string join_command(const ServerAddress& server, const std::string& table);
/// The line that a player is left with on quitting.
std::string seat_kept_text(const ServerAddress& server, const std::string& table);

}  // namespace dicehall::client
