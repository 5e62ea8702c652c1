#pragma once

#include "client-cli/session/session.hpp"

namespace dicehall::client {

// Answers of the server as lines of text, for both modes.

/// Asks for something, and tells the answer in whole lines.
using Report = std::function<void(Session&, const std::function<void(const std::string&)>& tell,
                                  const Refused&)>;

template <class Answer>
Report report_of(const Typed auto& request,
                 std::function<std::string(const Answer&, const Session&)> to_text,
                 Patience patience = Patience::waits) {
  return [=](Session& session, const auto& tell, const Refused& refused) {
    session.ask<Answer>(
        request, [=, &session](const Answer& answer) { tell(to_text(answer, session)); }, refused,
        patience);
  };
}

/// An empty `game` is every game.
request::History history_request(const std::string& game);
std::string history_text(const message::History& history);
std::string leaderboard_text(const message::Leaderboard& leaderboard);
/// On one line.
std::string listing_text(const message::Listing& table);

}  // namespace dicehall::client
