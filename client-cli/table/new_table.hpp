#pragma once

#include "client-cli/table/table_request.hpp"
#include "protocol/requests.hpp"

namespace dicehall::client {

struct GivenOption {
  std::string typed;
  std::string source;  ///< What to blame if it is bad: a flag, say.

  bool operator==(const GivenOption&) const = default;
};
using GivenOptions = std::map<std::string, GivenOption>;

/// Throws BadInput for one that does not suit the game.
JsonValue options_json(const GivenOptions& options, const GameDescription& game);

/// What `dicehall play` and the lobby can ask for.
struct NewTable {
  std::string game;
  std::vector<std::string> bots;
  /// Unless `bots` or `lineup` says more, the game's first strategy takes every other seat.
  bool against_house = false;
  std::vector<std::optional<std::string>> lineup;
  std::optional<std::int64_t> seats;
  std::optional<std::int64_t> turn_seconds;
  bool is_listed = false;
  Practice practice;
  GivenOptions options;
  std::map<std::string, std::string> places;  ///< As in TableRequest.

  TableRequest request() const;
};

}  // namespace dicehall::client
