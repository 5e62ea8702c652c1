#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/events.hpp"
#include "protocol/messages.hpp"
#include "server/dice/table_dice.hpp"
#include "server/games/game.hpp"
#include "server/store/types.hpp"

namespace dicehall {

class Table;
namespace tournaments {
class Tournament;
}

using message::Outcome;

/// What a snapshot keeps for the activity's room.
struct Standstill {
  Time since;             ///< A stamp. The epoch, if it is not known.
  bool is_brief = false;  ///< It was opened beyond a quota, and may not stand still for long.
  /// How much of a long clock had run by then. Such a table has a snapshot after each update.
  std::optional<Duration> clock_used;
};

/// What goes on in a room: a Table or a Tournament. Either is a log of numbered updates, and so
/// both are stored, owned, watched and talked over in the same way. It knows of no connection.
///
/// Each call that changes it either returns the text of the one update that tells of the change,
/// or throws a Refusal and changes nothing.
class Activity {
 public:
  enum class Kind : std::uint8_t { table, tournament };

  /// Of a header, the updates and a snapshot. Updates of format 1 have no `at` and no `outcome`.
  static constexpr int format = 2;
  /// Of `format` or `rules_version` in a header. Throws a JsonError if it is above `newest`.
  static int read_version(const JsonValue& header, std::string_view key, int newest);

  virtual ~Activity() = default;

  // A table and a tournament each say these.

  /// The players whom it names: those who sit there, or its organiser and entrants.
  virtual std::vector<PlayerId> members() const = 0;
  /// Those for whom a seat is being kept.
  virtual std::vector<PlayerId> awaited() const { return {}; }
  virtual BySeat<message::Absence> absences() const { return {}; }
  virtual bool is_paused() const { return false; }
  virtual std::optional<Seat> seat_of(const PlayerId& /*player*/) const { return {}; }
  /// Whether they play here, are to play here, or organise it.
  virtual bool involves(const PlayerId& player) const = 0;
  virtual std::optional<std::string> name_of(const PlayerId& player) const = 0;
  /// The update that shook the cups, while they are down.
  virtual std::optional<Seq> shaken_at() const { return {}; }
  /// Takes away the name of a player who is being deleted. It makes no update.
  virtual void erase(const PlayerId& player) = 0;

  /// What the lobby shows.
  virtual message::TableSummary summary() const;
  /// All of it that does not depend on its room, or on who is told.
  virtual message::Joined joined(Time now) const;
  /// A list, with an entry for each seat.
  virtual void write_statistics(JsonWriter& json) const = 0;
  /// Brings one that was made from the stored header up to date. Throws if the store is damaged.
  virtual void restore(const StoredTable& stored, const JsonValue& snapshot, Time now) = 0;

  /// For a request that only the one can serve. The other throws a Refusal.
  virtual Table& as_table();
  virtual tournaments::Tournament& as_tournament();

  // These are the same for both.

  std::string close(Ending reason, Time now);
  std::string rekey(const Bytes32& dice_key, Time now);
  std::string rename(const PlayerId& player, const std::string& name, Time now);
  /// Makes the change that `update` tells of, and checks that it comes out the same.
  void redo(const JsonValue& update, Time now);

  Kind kind() const { return identity_.kind; }
  TableId id() const { return identity_.id; }
  /// Its `game` on the wire.
  std::string_view game_name() const { return identity_.game_name; }
  int rules_version() const { return identity_.rules_version; }
  /// Null unless its game is one.
  const Script* script() const { return identity_.script; }
  const PlayerId& creator() const { return identity_.creator; }
  Seq seq() const { return seq_; }
  Status status() const { return status_; }
  bool over() const { return status_ == Status::over; }
  /// Once it is over.
  const std::optional<Outcome>& outcome() const { return outcome_; }
  bool is_private() const { return identity_.is_private; }
  bool is_practice() const { return dice_.is_practice(); }
  bool is_listed() const { return !is_private() && !is_practice() && !over(); }
  /// Whether its log is kept for as long as players are.
  bool is_lasting() const { return identity_.is_lasting; }
  /// The fair dice that the latest update rolled or lifted.
  std::span<const int> proved_faces() const { return dice_.proved_faces(); }
  /// For the seat's player, or the house that plays it, alone. Empty unless the cups are down.
  std::span<const int> cup_of(Seat seat) const { return dice_.cup_of(seat); }

  /// The first line of the log, as it is stored. Call it before the first update.
  std::string header(const std::optional<Practice>& practice, Time now) const;
  std::string snapshot(Standstill standstill = {}) const;

  /// From here on, `shown` follows `wall_offset`, which must outlive this.
  void show_with(const Duration& wall_offset) { wall_offset_ = &wall_offset; }
  /// A time as clients' clocks have it, in milliseconds.
  std::int64_t shown(Time time) const {
    return unix_ms(wall_offset_ != nullptr ? time + *wall_offset_ : time);
  }

 protected:
  /// What never changes.
  struct Identity {
    Kind kind{};
    TableId id;
    std::string_view game_name;
    int rules_version = 1;
    const Script* script = nullptr;
    PlayerId creator;
    bool is_private = false;
    bool is_lasting = false;
  };

  Activity(Identity identity, TableDice dice)
      : dice_(std::move(dice)), identity_(std::move(identity)) {}

  /// Its own part of the header, of each update and of a snapshot.
  virtual message::TableSettings settings() const = 0;
  virtual void write_state(JsonWriter& json) const = 0;
  virtual BySeat<message::Turn> waiting() const { return {}; }
  virtual void save_fields(JsonWriter& json) const = 0;
  virtual void set_name(const PlayerId& player, std::string_view name) = 0;
  /// Takes the game back to before the move that shook the cups.
  virtual void undo_shake(Time /*now*/) {}
  /// Makes a change of its own again: any but a `close`, a `rekey` or a `rename`.
  virtual std::string repeat_own(const JsonValue& update, Time now) = 0;

  static JsonWriter begin_events();
  /// Numbers and writes the update that tells of `events`. The last one lifts the cups.
  std::string write_update(const std::optional<message::Cause>& cause, JsonWriter& events,
                           Time now);
  std::string write_update(const Typed auto& event, Time now) {
    JsonWriter events = begin_events();
    return write_update({}, events.value(event), now);
  }
  void end(Outcome outcome);

  /// Takes `seq`, `status` and `outcome` from a snapshot.
  void load_progress(const JsonValue& snapshot);
  /// Plays the updates after the snapshot again, and checks the result against the latest.
  void redo_stored(const StoredTable& stored, Time now);
  static JsonValue first_event(const JsonValue& update);

  /// A tournament never rolls them, but its log has their commit, as every log does.
  TableDice dice_;
  Status status_ = Status::open;

 private:
  std::string repeat(const JsonValue& update, Time now);
  void check_against(const StoredTable& stored) const;
  std::optional<std::string_view> commit() const { return over() ? std::nullopt : dice_.commit(); }

  Identity identity_;
  Seq seq_ = 0;
  std::optional<Outcome> outcome_;
  const Duration* wall_offset_ = nullptr;
};

}  // namespace dicehall
