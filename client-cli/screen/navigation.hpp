#pragma once

#include "client-cli/table/table_request.hpp"

namespace dicehall::client {

/// What a screen can ask of the client. No screen is closed before the call has returned.
struct Navigation {
  std::function<void(const TableRequest&)> go_to;
  /// From a table, it stops at the tournament that the user has come from, if any.
  std::function<void()> to_lobby;
  std::function<void()> accept_invitation;
  std::function<void()> to_waiting_game;
  std::function<void()> read_notice;
  /// Calls `yes` if the next key is y, unless the screen has been closed by then.
  std::function<void(const std::string& question, std::function<void()> yes)> ask;
  std::function<void()> quit;
  std::function<void()> redraw;
};

}  // namespace dicehall::client
