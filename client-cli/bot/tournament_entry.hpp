#pragma once

#include "client-cli/session/session.hpp"

namespace dicehall::client {

/// A bot's place in a tournament. Its games come as invitations, so only the end needs a report.
class TournamentEntry {
 public:
  TournamentEntry(Session& session, std::string code, std::function<void()> ended)
      : session_(session), code_(std::move(code)), ended_(std::move(ended)) {}

  /// The owner passes on what the Session tells it. A refused entry is thrown out of the loop.
  void online();
  void receive(const JsonValue& message);

  /// Lines about how it came out; empty until it has ended, or goes on without the bot.
  const std::string& outcome() const { return outcome_; }

 private:
  void ask(std::string_view type, Session::Answered answered);
  void take_report(const JsonValue& report);

  Session& session_;
  std::string code_;
  std::function<void()> ended_;
  bool has_asked_ = false;
  std::string outcome_;
};

}  // namespace dicehall::client
