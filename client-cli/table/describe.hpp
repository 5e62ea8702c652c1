#pragma once

#include <string>
#include <vector>

#include "client-cli/table/table_view.hpp"

namespace dicehall::client {

std::string game_title(const std::string& game);

/// The direction indicator of a SLOP table.
std::string direction_text(const TableView& view);

/// One of Chuck-a-Luck's bets, as the server explains it.
struct BetGuide {
  int number = 0;
  std::string name;
  std::string wins_when;
  std::string pays;
  std::string edge;
};

std::vector<BetGuide> bet_guides(const TableView& view);

/// The Chuck-a-Luck dice that the viewer should see; none when they are blank.
std::vector<int> shown_faces(const TableView& view, bool cannot_afford);
/// The same as text: "[1,2,5]" or "[ , , ]".
std::string shown_dice(const TableView& view, bool cannot_afford);

/// An entry of `tables`, on one line.
std::string listing_text(const JsonValue& table);

}  // namespace dicehall::client
