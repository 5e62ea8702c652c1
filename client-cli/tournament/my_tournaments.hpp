#pragma once

#include <map>

#include "client-cli/session/channel.hpp"

namespace dicehall::client {

/// The tournaments that the player is in, organises or has lately organised.
class MyTournaments {
 public:
  MyTournaments(Session& session, std::function<void()> changed)
      : session_(session), channel_(session, {}, {unheeded, std::move(changed)}) {}

  void refresh();
  bool is_known() const { return channel_.is_settled(); }
  const std::vector<message::PastTournament>& held() const { return held_; }
  /// A line for each that is unfinished, by its code.
  const std::map<TableId, std::string>& labels() const { return labels_; }

 private:
  Session& session_;
  Channel channel_;
  std::map<TableId, std::string> labels_;
  std::vector<message::PastTournament> held_;
};

}  // namespace dicehall::client
