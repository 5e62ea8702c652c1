#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/activity/activity.hpp"
#include "server/games/guarded_game.hpp"
#include "server/hall/table/leavers.hpp"
#include "server/hall/table/setup.hpp"
#include "server/hall/table/turn_clock.hpp"

namespace dicehall {

/// An action with what its sender attached.
struct Move {
  Action action;
  RequestId id;
  std::optional<Entropy> entropy;
  std::optional<Seal> seal;
};

/// A game with its seats, dice and clock. It knows of no other table.
class Table final : public Activity {
 public:
  /// `creator` may be absent from the seats. Without a key, it can only replay or be restored.
  Table(const TableSetup& setup, PlayerId creator, const std::optional<Bytes32>& dice_key,
        Time now);

  std::string join(Occupant newcomer, Time now);
  std::string start(const std::vector<std::string>& bots, Time now);
  std::string act(Seat seat, Move move, Time now);
  /// For an action that quotes `step`: the update that answered it before, or nothing if it is
  /// new. Throws a Refusal if the step is neither.
  std::optional<Seq> earlier_answer(Seat seat, std::int64_t step, const Action& action) const;

  // table_host.cpp

  /// The seat of the creator, of the evening's deputy, or else of the first player. Nothing where
  /// there are stakes, or at a competition.
  std::optional<Seat> host() const;
  bool is_hosted_by(const PlayerId& player) const { return host() && host() == place_of(player); }
  /// While they sit here and are away, the game does not start by itself.
  void note_creator(bool is_away) { is_creator_away_ = is_away; }
  /// Whether it has all its players, and a host who has not seen it start.
  bool is_ready() const { return status_ == Status::open && is_full() && !waits_for_creator(); }
  /// Whether it is a `drop_in` game whose clock does not run yet, for its creator to come.
  bool is_held_for_creator() const;
  std::string pause(Time now);
  std::string resume(Time now);
  /// Nothing, if the player has no place here. One who `is_barred` cannot sit down again.
  std::optional<std::string> unseat(const PlayerId& player, bool is_barred, Time now);

  // table_absence.cpp: `absence_rules` says what each of these costs.

  const AbsenceRules& absence_rules() const { return absence_rules_; }
  /// Nothing, if the player has no place here.
  std::optional<std::string> give_up_place(const PlayerId& player, Time now);
  /// The clock plays for the seat, unless it has now lost on time.
  std::string time_out(Seat seat, Time now);
  /// Ends a table that has waited too long, for its players to come or to play.
  std::string lapse(Time now);
  /// When it does, if that has a limit of its own.
  std::optional<Time> lapses_at() const;
  /// Closes the table, unless one player has made most of its moves, and so has stalled it.
  std::string end_as_too_long(Time now);
  /// The seats that the clock has had to play for.
  BySeat<message::Absence> absences() const override;

  /// Whether the latest update is a move that lifted the cups.
  bool has_just_lifted() const { return lifted_at_ == seq(); }
  /// The seat whose own action made the latest update, if any.
  std::optional<Seat> last_mover() const;

  const GameType& type() const { return *type_; }
  /// Once that has a fault, the next change closes the table instead.
  const GuardedGame& game() const { return game_; }
  void on_fault(std::function<void()> alarm) { game_.on_fault(std::move(alarm)); }
  std::string close_for_its_fault(Time now);
  JsonValue options() const;
  bool is_rated() const { return rated_; }
  /// Null unless this is a game of a tournament.
  const Fixture* fixture() const { return fixture_.get(); }
  const std::optional<TableId>& rematch_of() const { return rematch_of_; }
  /// With this game's result, once it has one. Nothing at the first table.
  std::optional<Evening> evening() const;
  /// The same for its sequel, with a tally for everyone who sits here.
  Evening evening_after() const;
  /// Whether it is a rematch that waits for some of its players, and not the host's pick.
  bool is_offer() const {
    return rematch_of_ && status_ == Status::open && absence_rules_.declining == cancels;
  }
  bool has_begun() const { return over() ? !outcome()->unplayed : status_ == Status::playing; }

  std::span<const Seat> seats() const { return first_seats(seats_.size()); }
  const std::optional<Occupant>& occupant(Seat seat) const { return seats_[seat.index].occupant; }
  /// Whether someone other than the house sits there.
  bool has_player(Seat seat) const { return occupant(seat) && !occupant(seat)->is_house(); }
  bool has_human() const;
  bool is_deserted() const;
  const std::vector<std::optional<PlayerId>>& reserved() const { return reserved_; }
  /// Whether a seat is being kept for a player who has not come yet.
  bool awaits(const PlayerId& player) const;
  /// The player who sits there, or for whom it was being kept.
  std::optional<PlayerId> holder(Seat seat) const;
  std::optional<Seat> place_of(const PlayerId& player) const;

  TurnClock& clock() { return clock_; }
  const TurnClock& clock() const { return clock_; }
  std::optional<Time> deadline(Seat seat) const;
  /// Whether some player sits here who has not been idle.
  bool is_attended() const;
  /// Counted only where stalling loses.
  int all_timeouts(Seat seat) const { return seats_[seat.index].all_timeouts; }
  /// Makes idle again those who were before it was restored.
  void recall_timeouts();

  std::vector<PlayerId> members() const override;
  std::vector<PlayerId> awaited() const override;
  std::optional<Seat> seat_of(const PlayerId& player) const override;
  bool involves(const PlayerId& player) const override { return seat_of(player) || awaits(player); }
  std::optional<std::string> name_of(const PlayerId& player) const override;
  std::optional<Seq> shaken_at() const override;
  bool is_paused() const override { return clock_.is_stopped() && !over(); }
  void erase(const PlayerId& player) override;
  message::TableSummary summary() const override;
  message::Joined joined(Time now) const override;
  void write_statistics(JsonWriter& json) const override;
  void restore(const StoredTable& stored, const JsonValue& snapshot, Time now) override;
  Table& as_table() override { return *this; }

 private:
  using enum AbsenceRules::Cost;

  struct LastAction {
    Action action;
    Seq seq = 0;
  };

  struct Place {
    std::optional<Occupant> occupant;
    std::int64_t step = 0;
    int timeouts = 0;  ///< Since its player last acted. Coming back is not enough.
    int all_timeouts = 0;
    std::optional<LastAction> last;  ///< Unless the clock or an earlier occupant took that step.
    std::string seal;                ///< Its player's latest, if any. It is relayed, never judged.
  };

  /// What a rekeying goes back to.
  struct Shake {
    Seq seq = 0;
    std::string game_before;  ///< As it is saved.
  };

  message::TableSettings settings() const override;
  void write_state(JsonWriter& json) const override { json.raw(game_.state()); }
  BySeat<message::Turn> waiting() const override;
  void save_fields(JsonWriter& json) const override;
  void set_name(const PlayerId& player, std::string_view name) override;
  void undo_shake(Time now) override;
  std::string repeat_own(const JsonValue& update, Time now) override;

  std::string repeat_unchecked(const JsonValue& update, Time now);
  bool is_held_up_by(Seat seat) const { return game_.ask(&Game::awaits, seat); }
  void require_playing() const;
  void follow_the_game(Time now);
  /// `move` is whatever hands the game the dice.
  void minding_the_cups(const std::function<void()>& move);
  std::string conclude_action(Seat seat, Move move, bool timeout, JsonWriter& events, Time now);
  std::string conclude(const std::optional<message::Cause>& cause, JsonWriter& events, Time now);

  std::string seat_newcomer(Occupant newcomer, std::int64_t least_step, Time now);
  void close_up_seats(const std::vector<std::string>& bots, JsonWriter& events);
  event::Seated seated(Seat seat) const { return {{seat}, *occupant(seat)}; }
  bool is_full() const;
  bool waits_for_creator() const { return is_creator_away_ && host(); }
  void set_seat_count(std::size_t count);

  std::string leave(const event::Unseated& leaving, Time now);
  std::string release(Seat seat, Time now);
  std::string let_the_clock_play(Seat seat, Time now);
  bool is_on_last_timeout(Seat seat) const;
  std::string lose_on_time(Seat seat, Time now);
  void count_timeout(Seat seat);
  /// Of not coming before the start, and of stalling after it.
  AbsenceRules::Cost cost_of_holding_up() const;
  std::string default_by(const std::vector<Seat>& losers, Lapse why, Time now);
  Outcome forfeit_by(Seat seat, Ending reason = Ending::forfeited) const;

  void load(const JsonValue& snapshot);
  Outcome outcome_of_format_1(const StoredTable& stored) const;

  const GameType* type_;
  AbsenceRules absence_rules_;
  bool rated_;
  bool is_creator_away_ = false;
  std::vector<std::optional<PlayerId>> reserved_;
  std::optional<TableId> rematch_of_;
  std::unique_ptr<Evening> evening_;  ///< As it stood before this game.
  std::unique_ptr<Fixture> fixture_;
  GuardedGame game_;
  std::vector<Place> seats_;
  Leavers leavers_;
  std::vector<PlayerId> barred_;  ///< The latest.
  TurnClock clock_;
  std::unique_ptr<Shake> shake_;  ///< While the cups are down.
  Seq lifted_at_ = -1;
};

}  // namespace dicehall
