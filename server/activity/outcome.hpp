#pragma once

#include <string>
#include <vector>

#include "protocol/seat.hpp"

namespace dicehall {

/// How a table or a tournament ended.
struct Outcome {
  /// The game's own rules ended it, with or without winners.
  static constexpr std::string_view finished = "finished";
  static constexpr std::string_view forfeited = "forfeited";
  static constexpr std::string_view timed_out = "timed_out";
  /// A tournament's game that someone declined, or did not come to.
  static constexpr std::string_view walkover = "walkover";

  std::vector<Seat> winners;
  std::string reason;  ///< One of those, or why the table was closed.

  bool is_decided() const {
    return reason == finished || reason == forfeited || reason == timed_out || reason == walkover;
  }

  static Outcome read(const JsonValue& json) {
    Outcome outcome{.reason = json["reason"].text()};
    for (const JsonValue& seat : json["winners"].items(max_seats))
      outcome.winners.push_back(Seat::read(seat));
    return outcome;
  }

  void write(JsonWriter& json) const {
    json.begin_object().field("winners", winners).field("reason", reason).end_object();
  }
};

}  // namespace dicehall
