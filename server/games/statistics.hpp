#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "common/json/json_value.hpp"
#include "common/json/json_writer.hpp"
#include "protocol/seat.hpp"

namespace dicehall {

/// Something counted per seat under a few labels, by watching a game's events.
template <class Event>
struct Statistic {
  struct Count {
    Seat seat;
    std::size_t label = 0;
    std::int64_t amount = 1;
  };

  std::string_view name;
  std::vector<std::string> labels;
  std::function<std::optional<Count>(const Event&)> count;
};

/// The running counts of a game's statistics.
template <class Event>
class Statistics {
 public:
  /// `kinds` must outlive this.
  Statistics(const std::vector<Statistic<Event>>& kinds, std::size_t seats)
      : kinds_(&kinds), seats_(seats) {
    for (const auto& kind : kinds) row_length_ += kind.labels.size();
    counts_.resize(seats * row_length_);
  }

  void observe(const Event& event) {
    std::size_t column = 0;
    for (const auto& kind : *kinds_) {
      if (const auto count = kind.count(event)) {
        counts_.at(count->seat.index * row_length_ + column + count->label) += count->amount;
      }
      column += kind.labels.size();
    }
  }

  void clear(Seat seat) { std::fill_n(&counts_.at(seat.index * row_length_), row_length_, 0); }

  /// A seat that is `vacant` is written as null.
  void write(JsonWriter& json, const std::function<bool(Seat)>& vacant = {}) const {
    json.begin_array();
    for (const Seat seat : first_seats(seats_)) {
      if (vacant && vacant(seat)) {
        json.null();
        continue;
      }
      const std::int64_t* count = &counts_.at(seat.index * row_length_);
      json.begin_object();
      for (const auto& kind : *kinds_) {
        json.key(kind.name).begin_object();
        for (const std::string& label : kind.labels) json.field(label, *count++);
        json.end_object();
      }
      json.end_object();
    }
    json.end_array();
  }

  /// Reads what `write` wrote. A statistic that is newer than the saved game starts at zero.
  void restore(const JsonValue& saved) {
    auto count = counts_.begin();
    for (const JsonValue& seat : saved.items(seats_)) {
      for (const auto& kind : *kinds_) {
        const auto counts = seat.is_null() ? std::nullopt : seat.find(kind.name);
        for (const std::string& label : kind.labels) {
          *count++ = counts ? (*counts)[label].integer() : 0;
        }
      }
    }
  }

 private:
  const std::vector<Statistic<Event>>* kinds_;
  std::size_t seats_;
  std::size_t row_length_ = 0;
  std::vector<std::int64_t> counts_;  ///< A row per seat.
};

}  // namespace dicehall
