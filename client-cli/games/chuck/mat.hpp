#pragma once

#include "client-cli/table/table_client.hpp"

namespace dicehall::client::chuck {

/// One of the bets, as the server explains it.
struct BetGuide {
  int number = 0;
  std::string name;
  std::string wins_when;
  std::string pays;
  std::string edge;
};

std::vector<BetGuide> bet_guides(const TableView& view);

/// How the latest round went for the viewer.
struct Result {
  bool won = false;  ///< Whether any bet did, whatever the net.
  std::string net;   ///< Such as "-1". It is empty at a table of the first rules.
  std::string paid;  ///< The bets that won.
};

/// Empty unless the viewer had bets on the latest round.
std::optional<Result> latest_result(const TableView& view);
/// Whether a flag of the viewer's seat, such as `too_late`, is set.
bool viewer_is(const TableView& view, std::string_view flag);
bool is_broke(const TableView& view);

/// Whether the last action was refused for want of credits, which blanks the dice.
bool cannot_afford(const TableClient& client);
/// The dice that the viewer should see; none when they are blank.
std::vector<int> shown_faces(const TableClient& client);
/// The same as text: "[1,2,5]" or "[ , , ]".
std::string shown_dice(const TableClient& client);

}  // namespace dicehall::client::chuck
