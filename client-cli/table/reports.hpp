#pragma once

#include <map>
#include <string>

#include "client-cli/session/session.hpp"
#include "client-cli/table/table_view.hpp"

namespace dicehall::client {

// Answers of the server as lines of text, for both modes.

/// A request whose answer is only read.
struct Report {
  /// An empty `game` is the server's default for a leaderboard, and every game for a history.
  static Report leaderboard(const std::string& game);
  static Report history(const std::string& game);

  /// `fetched` gets the text. A refusal is thrown.
  void fetch(Session& session, std::function<void(const std::string&)> fetched) const;

  std::string type;
  std::string game;
  std::string (*to_text)(const JsonValue& answer);
};

/// An entry of `tables`, on one line.
std::string listing_text(const JsonValue& table);

/// A game may register how a review names its actions, as in "keeping cost you 2.0 points".
struct DecisionNames {
  std::map<std::string, std::string> by_action;
};

/// The chances in a running game; for a finished one, what luck and the decisions did.
std::string analysis_text(const JsonValue& analysis, const TableView& view);

}  // namespace dicehall::client
