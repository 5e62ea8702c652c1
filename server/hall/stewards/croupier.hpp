#pragma once

#include "server/hall/stewards/facilities.hpp"
#include "server/hall/table/table.hpp"

namespace dicehall {

/// Runs one table: it plays for the house and the clock, tells who is away, and ends a table that
/// has waited too long.
class Croupier final : public Steward {
 public:
  Croupier(const Facilities& hall, Room& room, Table& table);

  void note_opening() override;
  void note_adoption() override;
  void note_change() override;
  void note_seating(std::optional<ConnectionId> except) override;
  void note_arrival(const Newcomer& newcomer) override;
  void note_departure(const Subscriber& gone) override;
  void note_dormancy() override;
  void note_outage(Duration length) override;
  bool give_up_place(const PlayerId& player, std::optional<ConnectionId> except) override;
  void remove_player(const PlayerId& player) override { give_up_place(player, {}); }

  Time due() const override;
  void wake() override;
  Tab tab() const override;
  std::optional<Closing> closing() const override;

 private:
  struct HouseMove {
    Seat seat;
    Action action;
  };

  Time now() const { return hall_.environment.now; }
  void note_end();
  void look_for_creator();
  /// Notes how much of a long clock has run, for the next snapshot.
  void read_clock();
  Async<> call_off_with_its_tournament();
  /// The message `presence`.
  std::string presence() const;
  void announce_presence(const PlayerId& about, std::optional<ConnectionId> except);

  // croupier_waiting.cpp
  bool is_too_long() const;
  bool may_start() const;
  /// Whether it is an offer that is withdrawn once its makers have gone.
  bool is_fleeting() const;
  bool must_invite() const;
  void invite();
  std::optional<Duration> standstill_allowed() const;
  Time lapse_time() const;

  // croupier_house.cpp
  /// Whether the clock and the house wait while nobody is there.
  bool may_rest() const;
  bool is_resting() const { return !room_.is_anyone_there() && may_rest(); }
  void plan_house_moves();
  Duration thinking_time() const;
  void seek_policy();
  void take_policy(const Solution& solution);
  /// When the house or the clock is to act, if either is.
  Time next_move() const;
  bool is_at_the_gate() const;
  Async<> play_in_turn();
  /// Gives the update.
  std::string play(const HouseMove& move);
  void play_what_is_due();

  const Facilities& hall_;
  Room& room_;
  Table& table_;
  std::vector<HouseMove> house_moves_;  ///< What the house bots would do now.
  std::optional<Time> house_due_;       ///< When they do it.
  /// Set while the house and the clock wait at the gate: whether the table was attended then.
  std::optional<bool> waits_as_attended_;
  std::shared_ptr<const Policy> policy_;
  SolverQueue::Ticket awaited_policy_;
  Time next_invitation_;
  std::optional<Seat> host_ = table_.host();  ///< As the subscribers know it.
  AsyncGroup background_;
};

}  // namespace dicehall
