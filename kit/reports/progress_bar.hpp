#pragma once

#include <iostream>

#include <fmt/format.h>
#include <unistd.h>

namespace dicehall {

/// Drawn on standard error, if that is a terminal.
class ProgressBar {
 public:
  void show(double share) const {
    constexpr int width = 40;
    show(fmt::format("[{:<{}}] {:.0f}%", std::string(static_cast<std::size_t>(share * width), '#'),
                     width, 100 * share));
  }

  void show(const std::string& line) const {
    if (on_terminal_) std::cerr << "\r\x1b[K" + line;
  }

  void clear() const { show(""); }

 private:
  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
};

}  // namespace dicehall
