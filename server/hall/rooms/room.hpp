#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "server/activity/activity.hpp"
#include "server/hall/outbox/outbox.hpp"
#include "server/hall/rooms/steward.hpp"

namespace dicehall {

/// A table or a tournament in memory, with those who hear it.
struct Room {
  std::unique_ptr<Activity> activity;
  std::unique_ptr<Steward> steward;
  std::optional<std::string> key;  ///< The `key` of its `create`, unless it came from the store.
  std::vector<Subscriber> subscribers;
  Time last_change;
  Standstill standstill;
  /// It has stood still for long, and nobody is there. It is then out of the lobby and its payer's
  /// quota, and holds nothing that it can do without.
  bool is_dormant = false;
  std::optional<Time> alarm;  ///< When `Rooms` looks at it next.
  Seq snapshot_seq = 0;
  bool is_standstill_saved = true;
  std::size_t snapshot_bytes = 0;
  std::size_t unsaved_bytes = 0;  ///< Of the updates since that snapshot.
  Seq earliest_since = 0;  ///< Some update up to this one could not be fetched from the store.
  /// Who opened it or, after a restart, first came back to it.
  Address payer;
  Time kept_until;                           ///< Even if it is finished, and nobody hears it.
  std::vector<RatingChange> rating_changes;  ///< Once a rated game has ended, and is stored.
  std::optional<TableId> rematch;            ///< The latest table of its evening.
  std::vector<ChatLine> chat;                ///< The latest, with those that are erased.
  bool is_chat_damaged = false;              ///< Writing to it would stop the server.

  TableId id() const { return activity->id(); }

  /// For a request that has its own answer to one who names a tournament.
  Table& table_or(const Refusal& refusal) const {
    if (activity->kind() != Activity::Kind::table) throw Refusal(refusal);
    return activity->as_table();
  }

  Subscriber* subscriber(ConnectionId connection) {
    const auto found = std::ranges::find(subscribers, connection, &Subscriber::connection);
    return found == subscribers.end() ? nullptr : &*found;
  }

  bool is_present(const PlayerId& player) const {
    return std::ranges::any_of(
        subscribers, [&](const Subscriber& one) { return one.player == player && !one.passive; });
  }

  bool is_anyone_there() const { return !std::ranges::all_of(subscribers, &Subscriber::passive); }
  bool is_in_lobby() const { return activity->is_listed() && !is_dormant; }
  std::int64_t lines_said() const { return chat.empty() ? 0 : chat.back().number; }

  Time dormancy_time() const {
    return is_dormant || is_anyone_there() ? Time::max() : last_change + std::chrono::days(1);
  }

  message::Chat message_of(const ChatLine& line) const {
    return {id(), line.number, line.seat, line.player, line.name, line.text};
  }

  /// The message `cup`, if the cups were shaken after `since` and one is the subscriber's to see.
  std::optional<std::string> cup_for(const Subscriber& subscriber, Seq since) const {
    const auto shaken_at = activity->shaken_at();
    const auto seat = shaken_at > since && subscriber.sees_cup
                          ? activity->seat_of(subscriber.player)
                          : std::nullopt;
    if (!seat) return {};
    const auto dice = activity->cup_of(*seat);
    return message_text(message::Cup{id(), *shaken_at, {dice.begin(), dice.end()}});
  }

  bool is_crowded() const { return subscribers.size() >= 32; }
  /// Whether the player would be one of many spectators.
  bool is_in_the_crowd(const PlayerId& player) const {
    return is_crowded() && !activity->seat_of(player);
  }

  /// The seats whose players have no connection to this table.
  std::vector<Seat> away() const {
    std::vector<Seat> seats;
    for (const PlayerId& player : activity->members()) {
      if (const auto seat = activity->seat_of(player); seat && !is_present(player))
        seats.push_back(*seat);
    }
    return seats;
  }

  /// Its entry in a `tables` message.
  std::string listing() const {
    return JsonWriter().value(message::Listing{activity->summary(), away()}).take();
  }
};

}  // namespace dicehall
