#pragma once

#include <map>

#include "client-cli/session/channel.hpp"

namespace dicehall::client {

/// The unfinished tournaments that the player organises or is in.
class MyTournaments {
 public:
  MyTournaments(Session& session, std::function<void()> changed)
      : session_(session), channel_(session, {}, {unheeded, std::move(changed)}) {}

  void refresh();
  bool is_known() const { return channel_.is_settled(); }
  /// A line for each, by its code.
  const std::map<TableId, std::string>& labels() const { return labels_; }

 private:
  Session& session_;
  Channel channel_;
  std::map<TableId, std::string> labels_;
};

}  // namespace dicehall::client
