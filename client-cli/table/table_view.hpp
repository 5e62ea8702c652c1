#pragma once

#include <array>
#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "client-cli/table/closing.hpp"
#include "client-cli/table/fixture.hpp"
#include "client-cli/table/parameter.hpp"
#include "kit/reports/narration.hpp"

namespace dicehall::client {

/// A table as the server last described it.
struct TableView {
  /// An entry of `waiting`.
  struct Turn {
    Seat seat;
    std::int64_t step = 0;
    std::vector<std::string> actions;
    std::vector<JsonValue> choices;
    std::optional<Deadline> deadline;

    bool allows(std::string_view action) const;
  };

  struct Outcome {
    std::vector<Seat> winners;
    std::string reason;

    /// False for a table that the server closed.
    bool is_decided() const {
      return reason == "finished" || reason == "forfeited" || reason == "timed_out" ||
             reason == "walkover";
    }
    /// Whether neither player came to a tournament's game, or both let it stand still.
    bool is_lost_by_all() const {
      return winners.empty() && (reason == "walkover" || reason == "timed_out");
    }
    /// Of a `joined` or an `update`.
    static std::optional<Outcome> of(const JsonValue& message);
  };

  /// A seat that has let the clock run out.
  struct Absence {
    Seat seat;
    int timeouts = 0;  ///< In a row.
    bool idle = false;
    std::optional<int> loses_at;
  };

  TableView(const Catalog& catalog, const JsonValue& joined_message, std::string viewer);

  /// Takes what `joined` and `update` have in common.
  void set_position(const JsonValue& message);
  /// Takes the `away` and `absent` of `joined` or `presence`.
  void set_away(const JsonValue& message);
  /// Takes the `ratings` of `joined` or of their own message.
  void set_ratings(const JsonValue& message);
  /// Follows who sits where, and tells the event as a sentence.
  std::string follow(const JsonValue& event);

  bool is_open() const { return status == "open"; }
  bool is_over() const { return status == "over"; }
  /// Whether it is a tournament's game of the viewer's, who need not have taken the seat.
  bool is_my_fixture() const;
  bool is_away(Seat other) const;
  const Absence* absence_of(Seat other) const;
  /// Whether the clock plays for the seat, without waiting the usual time.
  bool is_idle(Seat other) const;
  std::string name(Seat other) const { return narrator.name(other); }
  const Turn* turn_of(Seat other) const;
  /// Null unless the viewer may act.
  const Turn* my_turn() const { return seat ? turn_of(*seat) : nullptr; }
  /// What an action needs, with the values that the viewer may give now.
  std::vector<Parameter> arguments_of(std::string_view action) const;

  JsonValue joined;  ///< For what never changes: the options, and the game's guide.
  std::string id;
  GameDescription game;
  bool practice = false;
  bool rated = false;
  bool has_analysis = false;
  std::optional<Fixture> fixture;
  std::string player;
  std::optional<Seat> seat;
  std::vector<bool> occupied;
  std::array<std::string, max_seats> players;  ///< Empty for a free seat, and for the house.
  std::vector<Seat> away;
  std::vector<Absence> absent;
  std::map<std::size_t, std::string> leavers;  ///< Who had each seat that the house took over.
  Narrator narrator;

  std::int64_t seq = 0;
  std::string status;
  JsonValue state;
  std::vector<Turn> waiting;
  std::optional<Deadline> come_by;
  Closing closing;
  std::vector<int> last_roll;
  std::optional<Outcome> outcome;
  std::vector<JsonValue> ratings;
};

}  // namespace dicehall::client
