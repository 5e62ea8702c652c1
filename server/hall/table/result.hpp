#pragma once

#include "server/hall/table/table.hpp"
#include "server/store/records.hpp"

namespace dicehall {

/// How a finished table came out for its players; nothing if it was called off.
std::optional<record::Result> result_of(const Table& table, Time now);

/// Writes `ratings` into an open object. `players` has each seat's.
void write_ratings(JsonWriter& json, const std::vector<PlayerId>& players,
                   const std::vector<RatingChange>& changes);

}  // namespace dicehall
