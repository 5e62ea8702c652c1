#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/hall/table/leavers.hpp"
#include "server/hall/table/outcome.hpp"
#include "server/hall/table/setup.hpp"
#include "server/hall/table/table_dice.hpp"
#include "server/hall/table/turn_clock.hpp"
#include "server/tournaments/tournament.hpp"

namespace dicehall {

/// An action with what its sender attached.
struct Move {
  Action action;
  RequestId id;
  std::optional<std::string> entropy;
  std::optional<std::string> seal;
};

/// What a snapshot keeps for the table's room.
struct Standstill {
  Time since;             ///< A stamp. The epoch, if it is not known.
  bool is_brief = false;  ///< It was opened beyond a quota, and may not stand still for long.
};

/// A game with its seats, dice and clock. It knows of no connection and no other table.
///
/// Each call that changes it either returns the text of the one update that tells of the change,
/// or throws a Refusal and changes nothing.
class Table {
 public:
  enum class Status : std::uint8_t { open, playing, over };

  /// `creator` may be absent from the seats.
  Table(const TableSetup& setup, PlayerId creator, const Bytes32& dice_key, Time now);
  /// Loads the snapshot and plays the later updates again. Throws StoreError.
  static Table restore(const StoredTable& stored, Time now);
  /// Whether `restore` needs the `snapshot_update` of a finished table, to tell how it ended.
  static bool needs_last_update(const StoredTable& stored);
  /// Nothing, if it is damaged.
  static std::optional<PlayerId> creator_of(const StoredTable& stored);
  static Standstill standstill_of(const StoredTable& stored);

  std::string join(Occupant newcomer, Time now);
  /// A strict game ends here, as a loss.
  std::string leave(Seat seat, Time now);
  std::string start(const std::vector<std::string>& bots, Time now);
  std::string act(Seat seat, const Move& move, Time now);
  /// The clock plays for the seat, but a third timeout in a row loses a strict game.
  std::string time_out(Seat seat, Time now);
  std::string close(std::string_view reason, Time now);
  std::string rekey(const Bytes32& dice_key, Time now);
  /// At a tournament's table: makes one of its events happen.
  std::string conduct(const JsonValue& event, Time now);
  /// At a fixture that has not started: the player, whose seat is taken or kept, loses.
  std::string decline(const PlayerId& player, Time now);
  /// At a fixture: those who hold it up lose, by not coming or by not playing.
  std::string lapse(Time now);
  /// Closes the table, but a fixture is lost by a player who has made most of its moves.
  std::string end_as_too_long(Time now);
  std::string rename(const PlayerId& player, const std::string& name, Time now);
  /// Takes away the name of a player who has left, or who sits at a finished table. It makes no
  /// update.
  void erase(const PlayerId& player);
  /// Makes the change that `update` tells of, and checks that it comes out the same.
  void redo(const JsonValue& update, Time now);

  /// For an action that quotes `step`: the update that answered it before, or nothing if it is
  /// new. Throws a Refusal if the step is neither.
  std::optional<Seq> earlier_answer(Seat seat, std::int64_t step, const Action& action) const;

  TableId id() const { return id_; }
  const GameType& type() const { return *type_; }
  const Game& game() const { return *game_; }
  JsonValue options() const;
  const PlayerId& creator() const { return creator_; }
  Seq seq() const { return seq_; }
  Status status() const { return status_; }
  bool over() const { return status_ == Status::over; }
  bool is_practice() const { return dice_.is_practice(); }
  /// The fair dice that the latest update rolled.
  std::span<const int> proved_faces() const { return dice_.proved_faces(); }
  bool is_rated() const { return rated_; }
  /// Whether leaving loses the game, as does running out of time again and again.
  bool is_strict() const { return rated_ || fixture_; }
  /// Whether its log is kept for as long as players are.
  bool is_lasting() const { return is_strict() || tournament() != nullptr; }
  /// Null unless this is a tournament's own table, which has no seats.
  const tournaments::Tournament* tournament() const;
  /// Null unless this is a game of a tournament.
  const Fixture* fixture() const { return fixture_.get(); }
  /// When a fixture lapses, if that is its only clock.
  std::optional<Time> lapses_at() const;
  /// How a finished fixture counts.
  tournaments::Result fixture_result() const;
  /// Once it is over.
  const std::optional<Outcome>& outcome() const { return outcome_; }
  /// Whether it is a rematch that waits for some of its players.
  bool is_offer() const { return rematch_of_ && status_ == Status::open; }
  bool is_listed() const { return !is_private_ && !is_practice() && !over(); }

  std::span<const Seat> seats() const { return first_seats(seats_.size()); }
  const std::optional<Occupant>& occupant(Seat seat) const { return seats_[seat.index].occupant; }
  /// Whether someone other than the house sits there.
  bool has_player(Seat seat) const { return occupant(seat) && !occupant(seat)->is_house(); }
  bool is_deserted() const;
  /// Those who sit here, and those for whom a seat is being kept.
  std::vector<PlayerId> players() const;
  std::vector<PlayerId> awaited() const;
  /// The players, or a tournament's organiser and entrants.
  std::vector<PlayerId> members() const {
    return tournament() != nullptr ? tournament()->members() : players();
  }
  /// Of one who plays here or has, is to play here, or organises it.
  std::optional<std::string> name_of(const PlayerId& player) const;
  std::optional<Seat> seat_of(const PlayerId& player) const;
  const std::vector<std::optional<PlayerId>>& reserved() const { return reserved_; }
  /// Whether a seat is being kept for a player who has not come yet.
  bool awaits(const PlayerId& player) const;

  TurnClock& clock() { return clock_; }
  const TurnClock& clock() const { return clock_; }
  std::optional<Time> deadline(Seat seat) const;
  /// Makes idle again those who were before it was restored.
  void recall_timeouts();

  /// The first line of the log. Call it before the first update.
  std::string header(const std::optional<Practice>& practice, Time now) const;
  std::string snapshot(Standstill standstill = {}) const;
  /// The fields that the lobby shows, and those of `joined`, which include them.
  void write_listing_fields(JsonWriter& json) const;
  void write_joined_fields(JsonWriter& json, Time now) const;
  /// Writes `absent`, if the clock has had to play for any seat.
  void write_absent(JsonWriter& json) const;

 private:
  static constexpr int timeouts_to_lose = 3;

  struct LastAction {
    Action action;
    Seq seq = 0;
  };

  struct Place {
    std::optional<Occupant> occupant;
    std::int64_t step = 0;
    int timeouts = 0;                ///< Since its player last acted. Coming back is not enough.
    int all_timeouts = 0;            ///< Counted only at a fixture.
    std::optional<LastAction> last;  ///< Unless the clock or an earlier occupant took that step.
    std::string seal;                ///< Its player's latest, if any. It is relayed, never judged.
  };

  std::string let_the_clock_play(Seat seat, Time now);
  std::string lose_on_time(Seat seat, Time now);
  std::string default_by(const std::vector<Seat>& losers, std::string_view why, Time now);
  std::string repeat_default(const std::vector<JsonValue>& events, Time now);
  void close_up_seats(const std::vector<std::string>& bots, JsonWriter& events);
  std::string seat_newcomer(Occupant newcomer, std::int64_t least_step, Time now);
  static JsonWriter begin_events();
  std::string conclude_action(Seat seat, const Move& move, bool timeout, JsonWriter& events,
                              Time now);
  std::string conclude(std::string_view cause, JsonWriter& events, Time now);
  void write_settings_fields(JsonWriter& json) const;
  void write_position_fields(JsonWriter& json) const;
  /// It leaves the event open.
  JsonWriter& begin_seated(JsonWriter& events, Seat seat) const;
  void set_name(const PlayerId& player, std::string_view name);
  void require_playing() const;
  void start_if_full();
  void end(Outcome outcome);
  Outcome forfeit_by(Seat seat, std::string_view reason = Outcome::forfeited) const;
  Outcome outcome_of_format_1(const StoredTable& stored) const;
  void load(const JsonValue& snapshot);
  void check_against(const StoredTable& stored) const;
  void set_seat_count(std::size_t count);
  void redo_stored(const std::vector<std::string>& updates, Time now);
  std::string repeat(const JsonValue& update, Time now);

  TableId id_;
  const GameType* type_;
  int rules_version_;
  PlayerId creator_;
  bool is_private_;
  bool rated_;
  std::vector<std::optional<PlayerId>> reserved_;
  std::optional<TableId> rematch_of_;
  std::unique_ptr<Fixture> fixture_;
  std::optional<Outcome> outcome_;
  std::unique_ptr<Game> game_;
  std::vector<Place> seats_;
  Leavers leavers_;
  TableDice dice_;
  TurnClock clock_;
  Status status_ = Status::open;
  Seq seq_ = 0;
};

inline constexpr std::array<std::string_view, 3> status_names{"open", "playing", "over"};

inline std::string_view to_string(Table::Status status) {
  return status_names.at(static_cast<std::size_t>(status));
}

}  // namespace dicehall
