#pragma once

#include <functional>

#include "protocol/refusal.hpp"
#include "protocol/table_id.hpp"
#include "server/hall/interface/ip_address.hpp"

namespace dicehall {

struct Credentials {
  std::optional<std::string> token;
  std::optional<std::string> password;
};

/// An HTTP request. Each comes to the hall, if only to wait its turn.
struct Fetch {
  enum class Page : std::uint8_t {
    not_the_halls,
    leaderboard,
    log,
    tournament,
    standings_csv,
    games_csv,
  };

  Address address;
  std::string route;  ///< One of a fixed few.
  Page page = Page::not_the_halls;
  TableId table;
  std::string parameter;  ///< The leaderboard's game, or whose games a tournament is to list.
  /// Set if it is not for outsiders of a private hall.
  std::optional<Credentials> credentials;

  /// Takes a part of the page, or else makes an answer that is not the hall's. Gives the bytes
  /// that it will write. It may not call back into the hall.
  std::function<std::size_t(std::string part, bool is_last)> answer;
  /// In place of any part.
  std::function<void(const Refusal&)> refuse;
};

}  // namespace dicehall
