#pragma once

#include "server/hall/requests/request.hpp"

namespace dicehall {

/// How many stored updates are fetched and sent at a time.
inline constexpr Seq updates_per_page = 64;

/// How a connection is to begin hearing a table.
struct Entry {
  std::optional<Seq> since;
  bool was_subscribed = false;
  bool passive = false;
};

/// Call it before changing anything. Throws a Refusal if the connection cannot hear the table from
/// after `since`.
Entry check_entry(const Request& request, const Room& room, request::Backlog backlog = {},
                  bool passive = false);

enum class Entrant : std::uint8_t { player, spectator };

/// Subscribes the connection and answers. Then sends the updates after `since`, a page each time
/// that it has taken the last.
Reply enter(Request& request, Room& room, Entry entry, Entrant entrant = Entrant::player);

}  // namespace dicehall
