#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "server/hall/table/table.hpp"
#include "server/hall/transport.hpp"

namespace dicehall {

struct Listener {
  ConnectionId connection{};
  PlayerId player;
  bool live = true;  ///< False while it catches up from the store.
};

/// A table in memory, with its audience and its timers.
struct Room {
  Table table;
  std::optional<std::string> key;  ///< The `key` of its `create`, unless it came from the store.
  std::vector<Listener> listeners;
  Time last_change;
  std::optional<Time> house_due;  ///< When the house bots act next.
  std::optional<Time> alarm;      ///< When `Rooms` looks at it next.
  Seq snapshot_seq = 0;
  bool awaits_solution = false;

  Listener* listener(ConnectionId connection) {
    const auto found = std::ranges::find(listeners, connection, &Listener::connection);
    return found == listeners.end() ? nullptr : &*found;
  }

  bool is_heard_by(const PlayerId& player) const {
    return std::ranges::find(listeners, player, &Listener::player) != listeners.end();
  }

  Pace pace_for(const Listener& listener) const {
    constexpr std::size_t crowd = 32;
    return listeners.size() >= crowd && !table.seat_of(listener.player) ? Pace::unhurried
                                                                        : Pace::prompt;
  }

  /// The seats whose players have no connection to this table.
  std::vector<Seat> away() const {
    std::vector<Seat> seats;
    for (const Seat seat : table.seats()) {
      if (table.has_player(seat) && !is_heard_by(table.occupant(seat)->player)) {
        seats.push_back(seat);
      }
    }
    return seats;
  }

  /// Its entry in a `tables` message.
  std::string listing() const {
    JsonWriter json;
    table.write_listing_fields(json.begin_object());
    return json.field("away", away()).end_object().take();
  }

  bool has_human() const {
    return std::ranges::any_of(table.seats(), [&](Seat seat) {
      return table.occupant(seat) && !table.occupant(seat)->bot;
    });
  }

  /// Nobody listens and every player is idle or gone, so the clock and the house wait too.
  bool is_resting() const {
    return listeners.empty() && std::ranges::all_of(table.seats(), [&](Seat seat) {
             return !table.has_player(seat) || table.clock().is_idle(seat);
           });
  }
};

}  // namespace dicehall
