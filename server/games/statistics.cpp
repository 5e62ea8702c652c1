#include "server/games/statistics.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

namespace dicehall {

Statistics::Statistics(const Kinds& kinds, std::size_t seats) : kinds_(&kinds), seats_(seats) {
  for (const Kind& kind : kinds) row_length_ += kind.labels.size();
  counts_.resize(seats * row_length_);
}

void Statistics::count(Seat seat, std::string_view name, std::string_view label,
                       std::int64_t amount) {
  std::size_t column = 0;
  for (const Kind& kind : *kinds_) {
    const auto found =
        kind.statistic == name ? std::ranges::find(kind.labels, label) : kind.labels.end();
    column += found - kind.labels.begin();
    if (found == kind.labels.end()) continue;
    counts_.at(seat.index * row_length_ + column) += amount;
    return;
  }
  throw std::logic_error(fmt::format("`statistics` has no {} with a label {}", name, label));
}

JsonValue Statistics::take(Seat seat) {
  JsonWriter json;
  write_seat(json, seat);
  std::fill_n(counts_.data() + seat.index * row_length_, row_length_, 0);
  return JsonValue::parse(json.take());
}

void Statistics::put(Seat seat, const JsonValue& counts) {
  std::int64_t* next = counts_.data() + seat.index * row_length_;
  for (const Kind& kind : *kinds_) {
    const auto of_kind = counts.is_null() ? std::nullopt : counts.find(kind.statistic);
    for (const std::string& label : kind.labels) {
      const auto kept = of_kind ? of_kind->find(label) : std::nullopt;
      *next++ = kept ? kept->integer() : 0;
    }
  }
}

void Statistics::write(JsonWriter& json, const std::function<bool(Seat)>& vacant) const {
  json.begin_array();
  for (const Seat seat : first_seats(seats_)) {
    if (vacant && vacant(seat)) {
      json.null();
    } else {
      write_seat(json, seat);
    }
  }
  json.end_array();
}

void Statistics::write_seat(JsonWriter& json, Seat seat) const {
  const std::int64_t* next = counts_.data() + seat.index * row_length_;
  json.begin_object();
  for (const Kind& kind : *kinds_) {
    json.key(kind.statistic).begin_object();
    for (const std::string& label : kind.labels) json.field(label, *next++);
    json.end_object();
  }
  json.end_object();
}

void Statistics::restore(const JsonValue& saved) {
  for (std::size_t seat = 0; const JsonValue& counts : saved.items(seats_)) put({seat++}, counts);
}

}  // namespace dicehall
