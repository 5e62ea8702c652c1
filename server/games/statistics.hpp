#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "protocol/catalog.hpp"
#include "protocol/seat.hpp"

namespace dicehall {

/// The running counts of a game's statistics: for each seat, of each label of each kind.
class Statistics {
 public:
  using Kind = message::StatisticDescription;
  using Kinds = std::vector<Kind>;

  /// `kinds` must outlive this.
  Statistics(const Kinds& kinds, std::size_t seats);

  /// Throws std::logic_error unless the kinds have that name and label.
  void count(Seat seat, std::string_view name, std::string_view label, std::int64_t amount = 1);
  /// Gives the seat's counts, and sets them to zero.
  JsonValue take(Seat seat);
  /// Sets them to what `take` gave, or to zero for null.
  void put(Seat seat, const JsonValue& counts);

  /// A seat that is `vacant` is written as null.
  void write(JsonWriter& json, const std::function<bool(Seat)>& vacant = {}) const;
  /// Reads what `write` wrote. What is newer than the saved game starts at zero.
  void restore(const JsonValue& saved);

 private:
  void write_seat(JsonWriter& json, Seat seat) const;

  const Kinds* kinds_;
  std::size_t seats_;
  std::size_t row_length_ = 0;
  std::vector<std::int64_t> counts_;  ///< A row per seat.
};

}  // namespace dicehall
