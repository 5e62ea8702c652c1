#pragma once

#include "client-cli/table/table_request.hpp"
#include "protocol/requests.hpp"

namespace dicehall::client {

/// What `dicehall play` and the lobby can ask for.
struct NewTable {
  struct Option {
    std::string typed;
    std::string source;  ///< What to blame if it is bad: a flag, say.
  };

  std::string game;
  std::vector<std::string> bots;
  /// Unless `bots` or `lineup` says more, the game's first strategy takes every other seat.
  bool against_house = false;
  std::vector<std::optional<std::string>> lineup;
  std::optional<std::int64_t> seats;
  std::optional<std::int64_t> turn_seconds;
  bool is_private = false;
  Practice practice;
  std::map<std::string, Option> options;
  std::map<std::string, std::string> places;  ///< As in TableRequest.

  TableRequest request() const;
};

}  // namespace dicehall::client
