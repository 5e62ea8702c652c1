#pragma once

#include "client-cli/table/new_table.hpp"

namespace dicehall::client {

/// What `dicehall tournament` and the lobby can ask for.
struct NewTournament {
  std::string title;  ///< If empty, it is named after its game: a title outlasts its organiser.
  std::string game{default_game};
  GivenOptions options;
  std::int64_t games_per_pair = 1;
  bool is_swiss = false;
  std::optional<std::int64_t> rounds;
  std::vector<std::string> house;
  std::optional<std::int64_t> starts_with;
  std::chrono::seconds time_to_come{60};
  std::optional<std::int64_t> turn_seconds;

  TableRequest request() const;
  bool operator==(const NewTournament&) const = default;
};

}  // namespace dicehall::client
