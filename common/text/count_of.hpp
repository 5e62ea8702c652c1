#pragma once

#include <string>
#include <string_view>

#include <fmt/format.h>

namespace dicehall {

/// Such as "1 roll" or "2.5 points".
std::string count_of(auto count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace dicehall
