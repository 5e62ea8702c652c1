#pragma once

#include <iostream>
#include <string>

namespace dicehall::client {

/// Flushes, since a script may be waiting for the line.
inline void print(const std::string& text) {
  std::cout << text << std::flush;
}

}  // namespace dicehall::client
