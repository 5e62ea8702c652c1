#pragma once

#include "server/hall/table/table.hpp"
#include "server/store/records.hpp"
#include "server/tournaments/bracket.hpp"

namespace dicehall {

/// How a finished table came out for its players; nothing if it was called off, or never began.
std::optional<record::Result> result_of(const Table& table, Time now);
/// How a finished game counts in its tournament.
tournaments::Result fixture_result(const Table& table);

/// `players` has each seat's.
BySeat<message::RatingChange> ratings_by_seat(const std::vector<PlayerId>& players,
                                              const std::vector<RatingChange>& changes);

}  // namespace dicehall
