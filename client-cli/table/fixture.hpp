#pragma once

#include <chrono>

#include "common/json/json_value.hpp"

namespace dicehall::client {

using Deadline = std::chrono::steady_clock::time_point;

/// A message's `at` gives the time left, so the device's date plays no part.
Deadline local_deadline(const JsonValue& deadline, const JsonValue& at);
/// The `come_by` of a `joined` or an `invited`.
std::optional<Deadline> time_to_come(const JsonValue& message);
/// Such as "42 s".
std::string time_left_text(Deadline deadline);

/// A table's place in a tournament.
struct Fixture {
  explicit Fixture(const JsonValue& json);

  /// Such as "round 2 of Class 7b".
  std::string text() const;

  std::string tournament;
  std::string name;
  std::int64_t round;
  std::vector<std::string> players;  ///< By seat, whether they have come or not.
};

/// An `invited` message as sentences, but for the last full stop.
std::string invitation_text(const JsonValue& invited);

}  // namespace dicehall::client
