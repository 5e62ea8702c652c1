#pragma once

#include <deque>
#include <set>

#include <boost/unordered/unordered_map.hpp>

#include "server/hall/async/async_group.hpp"
#include "server/hall/chronicle/chronicle.hpp"
#include "server/hall/interface/payer.hpp"
#include "server/hall/interface/peers.hpp"
#include "server/hall/interface/settings.hpp"
#include "server/hall/rooms/archive.hpp"
#include "server/hall/rooms/room.hpp"
#include "server/hall/rooms/table_index.hpp"

namespace dicehall {

/// The tables and tournaments in memory: every unfinished one, and finished ones that someone is
/// looking at. It stores and announces their updates, knows who hears which, and wakes their
/// stewards.
class Rooms {
 public:
  /// Stewards use parts of the hall that come after this one.
  using AppointSteward = std::function<std::unique_ptr<Steward>(Room&)>;

  Rooms(const Environment& environment, Gate& gate, Outbox& outbox, Reader& reader,
        Chronicle& chronicle, Peers& peers, AppointSteward appoint_steward)
      : environment_(environment),
        settings_(environment.settings),
        now_(environment.now),
        gate_(gate),
        outbox_(outbox),
        chronicle_(chronicle),
        peers_(peers),
        archive_(now_, gate, reader),
        appoint_steward_(std::move(appoint_steward)) {}

  /// A Room stays where it is until the next `tick`.
  Room* find(TableId id);
  Room* find_unfinished(TableId id);
  Room& at(TableId id) { return rooms_.at(id); }
  const TableIndex& index() const { return index_; }
  std::size_t size() const { return rooms_.size(); }

  Room& open(std::unique_ptr<Activity> activity, const std::optional<Practice>& practice,
             std::optional<std::string> key, Address payer);
  /// Takes over an unfinished table. One that cannot be restored is set aside.
  void adopt(const StoredTable& stored);
  std::size_t count_set_aside() const { return set_aside_.size(); }
  /// Stops counting those that have since been closed or restored, here or by another hall.
  Async<> recount_set_aside();
  /// From the store, if it is finished and not in memory. Null if there is no such table. Throws a
  /// Refusal if it is damaged, or another hall holds it.
  Async<Room*> load(TableId id);
  /// The same for a tournament that is only to be read, until the next wait. It may be another
  /// hall's, and then a minute old if it `may_be_stale`.
  Async<const tournaments::Tournament*> look_at(TableId id, bool may_be_stale);

  /// Stores an update that the room's activity has just made, and sends it to the live subscribers.
  Message publish_action(Room& room, std::string update);
  /// The same for an update that may have changed the seats. `except` learns of it from the
  /// answer to its request.
  void publish_change(Room& room, std::string update, std::optional<ConnectionId> except = {});
  void call_off(Room& room) { publish_change(room, room.activity->close(Ending::cancelled, now_)); }
  /// Makes an event happen to the room's tournament, and publishes that.
  void conduct(Room& room, const event::OfTournament& happening);
  /// Stores how a table came out for its players, and tells them their new ratings.
  void publish_result(const Room& room, const record::Result& result);
  /// Of a change elsewhere that it waits for, if this hall has that room and it is unfinished.
  void tell_steward(TableId id);
  /// Numbers and stores a line of chat, and sends it to the subscribers but `except`.
  const ChatLine& say(Room& room, const Player& speaker, std::string text, ConnectionId except);
  /// Gives a new room the latest lines of the one before.
  void carry_chat(Room& room, std::vector<ChatLine> lines);
  /// The room as it is now, for whoever has `seat`.
  message::Joined joined(const Room& room, std::optional<Seat> seat) const;
  /// Call it when its members have changed without `publish_change`.
  void reindex(const Room& room);
  /// Takes a snapshot.
  void save(Room& room);
  /// Snapshots every table that has changed, so that the next start replays nothing.
  void save_all();
  /// How many have been taken.
  std::size_t snapshots() const { return snapshots_; }
  /// Forgets every table, and stores nothing.
  void clear();

  // rooms_players.cpp

  /// The unfinished tables where a player sits, and those that keep a seat for them.
  PlayerTables tables_of(const PlayerId& player);
  bool is_at_table_limit() const;
  bool is_at_table_limit(const Address& payer) const;
  /// Throws a Refusal if the player may not take another seat.
  void require_seat_allowed(const PlayerId& player);
  /// The same for another tournament, to organise or to enter.
  void require_tournament_allowed(const PlayerId& player);
  /// The same for a seat at a new table.
  void require_table_allowed(const Payer& payer);
  /// A table that a player has made counts toward their limit even if they do not sit there. This
  /// closes one that they have deserted, or throws a Refusal if they host too many competitions.
  void make_way_for_a_table(const PlayerId& creator);
  /// The address pays for the room from now on, unless another does.
  void offer_payer(Room& room, const Address& address);
  /// Takes a player who is being deleted from every table.
  void erase_player(const PlayerId& player);
  /// At their tournaments that have not begun.
  void rename_entrant(const PlayerId& player, const std::string& name);
  /// At their unfinished tables, and in the chat that is remembered.
  void rename_player(const PlayerId& player, const std::string& name);

  // rooms_subscribers.cpp

  /// Throws a Refusal if the connection cannot hear that table too. It stops hearing finished ones,
  /// unless it is to be passive at that.
  void require_subscription_allowed(ConnectionId connection, TableId table, bool passive = false);
  bool is_subscribed(ConnectionId connection, TableId table) const {
    return subscriptions_.contains({connection, table});
  }
  void unsubscribe_from_finished(ConnectionId connection);
  /// Adds or replaces a subscriber.
  void subscribe(Room& room, const Subscriber& subscriber, const Address& address);
  /// Ahead of `subscribe`, for one who is new to a seat and so has not been away.
  void subscribe_quietly(Room& room, const Subscriber& subscriber);
  void unsubscribe(ConnectionId connection, TableId table);
  void unsubscribe_from_all(ConnectionId connection);
  /// Sends the subscribers a message that is no update.
  void tell(const Room& room, const Message& message, std::optional<ConnectionId> except);

  // rooms_schedule.cpp

  std::optional<Time> next_due() const;
  void tick();
  void note_outage(Duration length);
  /// For a steward that has become `due` sooner, other than in a call from here.
  void schedule(Room& room);

 private:
  struct Unsaved {
    TableId table;
    Seq snapshot_seq = 0;
    std::size_t since_byte = 0;  ///< Counted over all tables.
  };

  Room& add(std::unique_ptr<Activity> activity, Address payer);
  Room& add(std::unique_ptr<Activity> activity, const StoredTable& stored);
  void remove(Room& room);
  Message publish(Room& room, std::string update, std::optional<ConnectionId> except);
  Async<> tell_ratings(TableId table, std::vector<PlayerId> players,
                       std::vector<Subscriber> heard_the_end);
  void save_what_is_due(Room& room, std::size_t new_bytes);

  bool crowds_the_hall(const Address& payer) const;

  std::vector<TableId> subscriptions_of(ConnectionId connection) const;
  /// After the update that shook them.
  void show_cups(const Room& room);
  void send_to(const Room& room, const Message& message,
               const std::function<bool(const Subscriber&)>& hears);

  Time due(const Room& room) const;
  void wake(Room& room);
  void set_dormant(Room& room, bool is_dormant);
  void recall_standstill(Room& room, Standstill standstill);
  void thin_out_finished(Room& room);

  const Environment& environment_;
  const HallSettings& settings_;
  const Time& now_;
  Gate& gate_;
  Outbox& outbox_;
  Chronicle& chronicle_;
  Peers& peers_;
  Archive archive_;
  AppointSteward appoint_steward_;
  boost::unordered_map<TableId, Room, std::hash<TableId>> rooms_;
  TableIndex index_;
  std::set<std::pair<ConnectionId, TableId>>
      subscriptions_;  ///< The rooms' subscribers, by connection.
  std::set<std::pair<Time, TableId>> alarms_;
  std::deque<Unsaved> unsaved_;
  std::size_t bytes_published_ = 0;
  std::size_t snapshots_ = 0;
  std::set<TableId> set_aside_;
  AsyncGroup background_;
};

}  // namespace dicehall
