#pragma once

#include <string>

#include "client-cli/session/session.hpp"

namespace dicehall::client {

// Answers of the server as lines of text, for both modes.

/// A request whose answer is only read.
struct Report {
  /// An empty `game` is the server's default for a leaderboard, and every game for a history.
  static Report leaderboard(const std::string& game);
  static Report history(const std::string& game);

  /// `fetched` gets the text, or else `refused` the error.
  void fetch(Session& session, std::function<void(const std::string&)> fetched,
             Session::Answered refused = throw_if_error) const;

  std::string type;
  std::function<std::string(const JsonValue& answer, const Session&)> to_text;
  Session::Fields fields = no_fields;
  Session::Patience patience = Session::Patience::waits;
};

inline constexpr std::string_view no_history = "You have finished no game yet.\n";

std::string leaderboard_text(const JsonValue& leaderboard);

/// An entry of `tables`, on one line.
std::string listing_text(const JsonValue& table);

}  // namespace dicehall::client
