#pragma once

#include <iostream>
#include <stdexcept>
#include <string>

#include <unistd.h>

#include "client-cli/table/remark.hpp"

namespace dicehall::client {

/// Flushes, since a script may be waiting for the line. Nobody should play on unseen, so it throws
/// if the line cannot be written.
inline void print(const std::string& text) {
  if (!(std::cout << text << std::flush))
    throw std::runtime_error("cannot write to standard output");
}

/// Prints nothing for an empty one.
inline void print_line(const std::string& line) {
  if (!line.empty()) print(line + "\n");
}

inline void print_remark(const Remark& remark) {
  if (remark.kind != Remark::Kind::alarm) {
    print((remark.banner.empty() ? "" : "*** " + remark.banner + " *** ") + remark.full_text() +
          "\n");
    return;
  }
  const std::string loud = "!!! " + remark.text + " !!!\n";
  print(loud);
  if (isatty(STDOUT_FILENO) == 0) std::cerr << loud;
}

}  // namespace dicehall::client
