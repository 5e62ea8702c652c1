#pragma once

#include <deque>
#include <set>
#include <unordered_map>

#include "server/hall/directory.hpp"
#include "server/hall/outbox.hpp"
#include "server/hall/room.hpp"
#include "server/hall/settings.hpp"
#include "server/hall/workshop.hpp"

namespace dicehall {

/// The tables in memory: every unfinished one, and finished ones that someone is looking at.
/// It stores and announces their updates, and acts for the house and the clock.
class Rooms {
 public:
  Rooms(const HallSettings& settings, const Time& now, Outbox& outbox, Workshop& workshop)
      : settings_(settings), now_(now), outbox_(outbox), workshop_(workshop) {}

  /// A Room stays where it is until the next `tick`.
  Room* find(TableId id);
  Room& at(TableId id) { return rooms_.at(id); }
  const Directory& directory() const { return directory_; }
  std::size_t size() const { return rooms_.size(); }

  Room& open(Table table, std::string header, std::optional<std::string> key);
  /// Brings a stored table into memory, unless it is there already.
  Room& load(const StoredTable& stored);

  /// Stores an update that the room's table has just made, and sends it to the live listeners.
  Text publish_action(Room& room, std::string update);
  /// The same for an update that may have changed the seats. `except` learns of it from the
  /// answer to its request.
  void publish_change(Room& room, std::string update, std::optional<ConnectionId> except = {});
  void save(Room& room);
  /// Sends the listeners a message that is no update.
  void tell(const Room& room, std::string message, ConnectionId except);

  void listen(Room& room, Listener listener);
  void stop_listening(Room& room, ConnectionId connection);

  std::optional<Time> next_due() const;
  void tick();
  void restart_clocks();
  /// Snapshots every table that has changed, so that the next start replays nothing.
  void save_all();
  /// Forgets every table, and stores nothing.
  void clear();
  /// At the finished tables where the player sits.
  void rename(const PlayerId& player, std::string_view name);

 private:
  struct Unsaved {
    TableId table;
    Seq snapshot_seq = 0;
    std::int64_t since_update = 0;  ///< Counted over all tables.
  };

  Room& add(Table table);
  Text publish(Room& room, std::string update, std::optional<ConnectionId> except);
  void index(const Room& room);
  void share_listing(const Room& room);
  void save_what_is_due(Room& room);
  void announce_presence(Room& room, ConnectionId except);

  void schedule(Room& room);
  Time due(const Room& room) const;
  Time abandon_time(const Room& room) const;
  void wake(Room& room);
  std::optional<Action> house_action(Room& room, Seat seat);
  Workshop::Solved solution_for(Room& room);

  const HallSettings& settings_;
  const Time& now_;
  Outbox& outbox_;
  Workshop& workshop_;
  std::unordered_map<TableId, Room> rooms_;
  Directory directory_;
  std::set<std::pair<Time, TableId>> alarms_;
  std::deque<Unsaved> unsaved_;
  std::int64_t updates_published_ = 0;
};

}  // namespace dicehall
