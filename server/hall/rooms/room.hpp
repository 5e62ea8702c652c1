#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "server/hall/outbox/outbox.hpp"
#include "server/hall/solver/solver_queue.hpp"
#include "server/hall/table/result.hpp"

namespace dicehall {

/// A connection that hears a table.
struct Subscriber {
  ConnectionId connection{};
  PlayerId player;
  bool live = true;      ///< False while it catches up from the store.
  bool passive = false;  ///< Its player only keeps an eye on the table, and is not there.
};

struct HouseMove {
  Seat seat;
  Action action;
};

/// A table in memory, with its subscribers and its timers.
struct Room {
  Table table;
  std::optional<std::string> key;  ///< The `key` of its `create`, unless it came from the store.
  std::vector<Subscriber> subscribers;
  Time last_change;
  Standstill standstill;
  /// It has stood still for long, and nobody is there. It is then out of the lobby and its payer's
  /// quota, and holds nothing that it can do without.
  bool is_dormant = false;
  std::vector<HouseMove> house_moves;  ///< What the house bots would do now.
  std::optional<Time> house_due;       ///< When they do it.
  std::optional<Time> alarm;           ///< When `Rooms` looks at it next.
  Seq snapshot_seq = 0;
  std::size_t snapshot_bytes = 0;
  std::size_t unsaved_bytes = 0;  ///< Of the updates since that snapshot.
  Seq earliest_since = 0;  ///< Some update up to this one could not be fetched from the store.
  /// Who opened it or, after a restart, first came back to it.
  Address payer;
  /// Set while the house and the clock wait at the gate: whether the room was attended then.
  std::optional<bool> waits_as_attended;
  Time kept_until;  ///< Even if it is finished, and nobody hears it.
  std::shared_ptr<const Policy> policy;
  SolverQueue::Ticket awaited_policy;
  std::vector<RatingChange> rating_changes;  ///< Once a rated game has ended, and is stored.
  std::optional<TableId> rematch;            ///< The latest that has been offered.
  std::vector<ChatLine> chat;                ///< The latest, with those that are erased.
  bool is_chat_damaged = false;              ///< Writing to it would stop the server.
  Time next_invitation;                      ///< To those who have yet to come to a fixture.

  Subscriber* subscriber(ConnectionId connection) {
    const auto found = std::ranges::find(subscribers, connection, &Subscriber::connection);
    return found == subscribers.end() ? nullptr : &*found;
  }

  bool is_present(const PlayerId& player) const {
    return std::ranges::any_of(
        subscribers, [&](const Subscriber& one) { return one.player == player && !one.passive; });
  }

  bool is_anyone_there() const { return !std::ranges::all_of(subscribers, &Subscriber::passive); }
  bool is_in_lobby() const { return table.is_listed() && !is_dormant; }
  std::int64_t lines_said() const { return chat.empty() ? 0 : chat.back().number; }

  /// The message `chat`.
  Message message_of(const ChatLine& line, RequestId re = {}) const {
    JsonWriter json;
    line.write_fields(
        json.begin_message("chat").optional_field("re", re).field("table", table.id()));
    return Message::of(json.end_object().take(),
                       {.kind = Facts::Kind::chat, .table = table.id(), .lines_said = line.number});
  }

  bool is_crowded() const { return subscribers.size() >= 32; }
  /// Whether the player would be one of many spectators.
  bool is_in_the_crowd(const PlayerId& player) const {
    return is_crowded() && !table.seat_of(player);
  }

  /// The seats whose players have no connection to this table.
  std::vector<Seat> away() const {
    std::vector<Seat> seats;
    for (const Seat seat : table.seats()) {
      if (table.has_player(seat) && !is_present(table.occupant(seat)->player)) {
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

  /// The `presence` message.
  std::string presence() const {
    JsonWriter json;
    json.begin_message("presence").field("table", table.id()).field("away", away());
    table.write_absent(json);
    return json.end_object().take();
  }

  /// For a message that brings its reader to update `seq`.
  Facts facts(Facts::Kind kind, Seq seq) const {
    return {kind, table.over() && seq == table.seq(), table.id(), seq, lines_said()};
  }

  bool has_human() const {
    return std::ranges::any_of(table.seats(), [&](Seat seat) {
      return table.occupant(seat) && !table.occupant(seat)->bot;
    });
  }

  /// Whether some player sits here who has not been idle.
  bool is_attended() const {
    return std::ranges::any_of(table.seats(), [&](Seat seat) {
      return table.has_player(seat) && !table.clock().is_idle(seat);
    });
  }

  /// Nobody is there, so the clock and the house wait too. Others wait for a tournament's game.
  bool is_resting() const {
    return table.fixture() == nullptr && !is_anyone_there() && !is_attended();
  }
};

}  // namespace dicehall
