#pragma once

#include "client-cli/table/parameter.hpp"
#include "client-cli/table/times.hpp"
#include "kit/proofs/proof.hpp"
#include "kit/reports/narration.hpp"

namespace dicehall::client {

/// A table's `joined`, kept up to date by what has followed it.
struct TableView : message::Joined {
  TableView(const Catalog& catalog, const message::Joined& joined, PlayerId player);

  /// Takes the position of a later `joined`, whose updates have all been followed.
  void set_position(const message::Joined& joined);
  /// The update's events are to be followed next.
  void set_position(const message::Update& update);
  /// For each update, even one from before the client came.
  void note_throw(const message::Update& update);
  /// Follows who sits where, and tells the event as a sentence.
  std::string follow(const JsonValue& happened);

  /// The `joined` that it began with, where the game's own fields are.
  const JsonValue& json() const { return guide.message; }
  bool is_open() const { return status == Status::open; }
  bool is_over() const { return status == Status::over; }
  bool is_reserved() const { return !reserved.empty(); }
  /// Whether it is a rematch that someone has asked for, and not the host's next game.
  bool is_offer() const { return is_open() && rematch_of && !(evening && evening->picked); }
  bool is_host() const { return seat && seat == host; }
  /// Whether anyone seated may start it, since whoever opened it has left.
  bool is_orphaned() const { return host && !rematch_of && !seat_of(creator); }
  /// Whether a person other than the viewer sits there.
  bool has_company() const;
  /// Whether it is a tournament's game of the viewer's, who need not have taken the seat.
  bool is_my_fixture() const;
  /// Such as "round 2 of Class 7b", or "a game of" a round robin, for a tournament's game.
  std::string fixture_text() const;

  std::span<const Seat> all_seats() const { return first_seats(seats.size()); }
  std::size_t free_seats() const;
  /// Whom it is kept for, if they have not come. The name is known only in an evening.
  std::optional<message::Person> awaited_at(Seat other) const;
  /// Nothing for the house.
  std::optional<Seat> seat_of(const PlayerId& player) const;
  std::string name(Seat other) const { return narrator.name(other); }
  /// Who had the seat before the house took it over, or null.
  const message::Leaver* leaver_of(Seat other) const;
  bool is_away(Seat other) const;
  const message::Absence* absence_of(Seat other) const;
  /// Whether the clock plays for the seat, without waiting the usual time.
  bool is_idle(Seat other) const;
  const message::Turn* turn_of(Seat other) const;
  /// Null unless the viewer may act.
  const message::Turn* my_turn() const { return seat ? turn_of(*seat) : nullptr; }
  /// Whether the viewer's is down, and its dice are still on their way.
  bool awaits_cup() const { return shaken && seat && !cup; }
  /// Follows a path such as "state.scores.#", in which # is the seat.
  std::optional<JsonValue> value_at(const std::optional<std::string>& path, Seat whose = {}) const;
  /// None unless it leads to a list of numbers.
  std::vector<int> numbers_at(const std::optional<std::string>& path) const;
  /// What the plain view shows.
  const message::ViewDescription& looks() const;

  std::string id;  ///< `table`, as text.
  GameDescription description;
  PlayerId viewer;
  Narrator narrator;
  ServerClock clock;
  Closing closing;

  struct Throw {
    Seq seq = -1;
    std::vector<int> dice;
    int sides = die_faces;
    std::optional<message::Cause> cause;
  } last_roll;
  /// What was under the cups at the latest lift, unless dice have been rolled since.
  BySeat<message::Faces> lifted;

  /// The latest that an event has had.
  struct Banner : Narrator::Banner {
    std::string sentence;
    Seq seq = 0;
    std::chrono::steady_clock::time_point since;
  };
  std::optional<Banner> banner;
};

}  // namespace dicehall::client
