#pragma once

#include "client-cli/table/table_view.hpp"

// How a game came out, and how the evening stands. Each is in whole lines, and may be empty.

namespace dicehall::client {

/// The winners, and then the others by their scores, or else by the first thing that a seat shows.
std::string places_text(const TableView& view);
std::string evening_text(const TableView& view);
/// A line for each rating that a game has changed.
std::string ratings_text(const TableView& view);

}  // namespace dicehall::client
