#pragma once

#include "client-cli/session/session.hpp"

namespace dicehall::client {

// Answers of the server as lines of text, for both modes.

/// An empty `game` is every game.
request::History history_request(const std::string& game);
std::string history_text(const message::History& history);
std::string leaderboard_text(const message::Leaderboard& leaderboard);
/// On one line.
std::string listing_text(const message::Listing& table);

}  // namespace dicehall::client
