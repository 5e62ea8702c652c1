#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "common/json/json_value.hpp"
#include "common/json/json_writer.hpp"

namespace dicehall {

inline constexpr std::size_t max_seats = 8;

struct Seat {
  std::size_t index = 0;

  static Seat read(const JsonValue& json) { return {json.integer<std::size_t>(0, max_seats - 1)}; }
  void write(JsonWriter& json) const { json.value(index); }

  bool operator==(const Seat&) const = default;
};

/// The first `count` seats, in order.
inline std::span<const Seat> first_seats(std::size_t count) {
  static constexpr std::array<Seat, max_seats> all{{{0}, {1}, {2}, {3}, {4}, {5}, {6}, {7}}};
  return std::span(all).first(count);
}

}  // namespace dicehall
