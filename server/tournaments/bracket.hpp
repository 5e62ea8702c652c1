#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "protocol/events.hpp"
#include "server/tournaments/terms.hpp"

// Who is in a tournament, and its games.

namespace dicehall::tournaments {

/// An entrant's place in the list.
using Place = std::size_t;

struct Entrant : message::Occupant {
  EntrantStatus status = EntrantStatus::in;
  Count games_missed = 0;  ///< In a row.
  Count absences = 0;      ///< Games that they did not come to, or declined, while they were in.

  bool is_in() const { return status == EntrantStatus::in; }
  static Entrant read(const JsonValue& json);
  void write(JsonWriter& json) const;
};

struct Result {
  /// Someone did not come, or was no longer in.
  static constexpr std::string_view walkover = "walkover";
  static constexpr std::string_view bye = "bye";

  std::array<int, 2> half_points{};  ///< They add up to 2, unless both have defaulted.
  std::string reason;                ///< One of those, or that of the table's outcome.
  std::array<Count, 2> timeouts{};

  bool is_walked_over(std::size_t seat) const {
    return reason == walkover && half_points.at(seat) == 0;
  }
  std::array<double, 2> points() const { return {half_points[0] / 2.0, half_points[1] / 2.0}; }

  /// Throws a Refusal for points that no game gives.
  static Result of(const event::Scored& scored);
  event::Scored as_event(std::size_t match) const {
    return {static_cast<Count>(match) + 1, points(), reason, timeouts};
  }
};

/// One game between two entrants, in the order of their seats.
struct Match {
  std::size_t round = 0;          ///< From 1.
  std::array<Place, 2> places{};  ///< A bye has the same one twice.
  std::optional<TableId> table;
  std::optional<Result> result;

  bool is_bye() const { return places[0] == places[1]; }
  bool is_waiting() const { return !table && !result; }
  bool is_under_way() const { return table && !result; }
  bool has(Place place) const { return places[0] == place || places[1] == place; }

  /// A snapshot has thousands, so each is a short list.
  static Match read(const JsonValue& json, std::size_t entrants);
  void write(JsonWriter& json) const;
};

struct Bracket {
  std::vector<Entrant> entrants;
  std::vector<Match> matches;

  std::optional<Place> place_of(std::string_view player) const;
  /// Of each entrant.
  std::vector<int> half_points() const;
  /// For a snapshot that has no count of them.
  int likely_absences(Place place) const;
};

}  // namespace dicehall::tournaments
