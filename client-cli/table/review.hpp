#pragma once

#include <map>
#include <string>

#include "client-cli/table/table_view.hpp"

namespace dicehall::client {

/// A game may register how a review names its actions, as in "keeping cost you 2.0 points".
struct DecisionNames {
  std::map<std::string, std::string> by_action;
  /// If set, it tells the position before a decision, in short lines. `names` is by seat.
  std::string (*position)(const JsonValue& state, const std::vector<std::string>& names) = nullptr;
};

/// The chances in a running game; for a finished one, what luck and the decisions did.
std::string analysis_text(const message::Analysis& analysis, const TableView& view);

/// With a line for each that the house took over.
std::string table_statistics(const message::Stats& stats, const TableView& view);

}  // namespace dicehall::client
