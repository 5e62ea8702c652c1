#pragma once

#include <string>

#include "client-cli/screen/terminal.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {

/// A line being typed.
class LineEditor {
 public:
  void press(Key key) {
    // The server has the real limit.
    constexpr std::size_t max_characters = 4096;
    if (key == key_backspace) {
      if (!typed_.empty()) typed_.pop_back();
    } else if (key >= ' ' && key < key_up && typed_.size() < max_characters) {
      typed_ += key;
    }
  }

  std::string text(std::size_t from = 0) const {
    std::string utf8;
    for (const char32_t character : typed_.substr(from)) utf8 += to_utf8(character);
    return utf8;
  }

  /// Shows the end of a line that is too long.
  void draw(const Pane& line, std::string_view prompt) const {
    const int start = line.put(0, 0, prompt, strong);
    std::size_t from = 0;
    while (from < typed_.size() && start + width_of(text(from)) >= line.columns) ++from;
    line.put(0, line.put(0, start, text(from)), " ", {.reverse = true});
  }

 private:
  std::u32string typed_;
};

}  // namespace dicehall::client
