#pragma once

#include "client-cli/session/channel.hpp"

namespace dicehall::client {

/// A bot's place in a tournament. Its games come as invitations, so only the end needs a report.
class TournamentEntry {
 public:
  /// A refused entry is thrown out of the loop, as is one to another game than any that is named.
  TournamentEntry(Session& session, TableId code, std::string game, std::function<void()> ended);

  /// Lines about how it came out; empty until it has ended, or goes on without the bot.
  const std::string& outcome() const { return outcome_; }

 private:
  void online();
  void take_update(const message::Update& update);
  void ask_for_report();
  void take_report(const message::Tournament& report);

  Session& session_;
  TableId code_;
  std::string game_;
  Channel channel_;
  std::function<void()> ended_;
  bool has_asked_ = false;
  std::string outcome_;
};

}  // namespace dicehall::client
