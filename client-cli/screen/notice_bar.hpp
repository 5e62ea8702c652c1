#pragma once

#include "client-cli/screen/terminal.hpp"

namespace dicehall::client {

/// The operator's notice, which stands on the last row until it is withdrawn or dismissed.
class NoticeBar {
 public:
  /// An empty text takes it down.
  void post(std::string text);
  bool stands() const { return !text_.empty(); }
  void draw(const Pane& line) const;

  /// Shows the whole notice in place of the screen, until the next key.
  void open() { is_open_ = stands(); }
  bool is_open() const { return is_open_; }
  void press(Key key);
  void draw_whole(const Pane& screen) const;

 private:
  std::string text_;
  bool is_open_ = false;
};

}  // namespace dicehall::client
