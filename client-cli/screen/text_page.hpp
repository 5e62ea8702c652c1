#pragma once

#include "client-cli/screen/terminal.hpp"

namespace dicehall::client {

/// Text to read, in place of a screen. It scrolls, but for its last paragraph.
class TextPage {
 public:
  explicit TextPage(std::string text) : text_(std::move(text)) {}

  /// False if the key closes the page.
  bool press(Key key);
  void draw(const Pane& pane);

  static constexpr std::string_view keys = "Up and Down scroll  Any other key goes back";

 private:
  std::string text_;
  int first_ = 0;
};

}  // namespace dicehall::client
