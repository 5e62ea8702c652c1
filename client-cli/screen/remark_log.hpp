#pragma once

#include <deque>

#include "client-cli/screen/terminal.hpp"
#include "client-cli/table/remark.hpp"

namespace dicehall::client {

/// What has happened at a table, as it is shown beside it.
class RemarkLog {
 public:
  void add(const Remark& remark);
  /// The last dice and whose they are. Returns the rows used.
  int draw_roll(const Pane& pane) const;
  /// The latest that fit, oldest on top.
  void draw(const Pane& pane) const;

 private:
  std::deque<Remark> remarks_;  ///< Newest first.
  std::optional<Remark> last_roll_;
};

}  // namespace dicehall::client
