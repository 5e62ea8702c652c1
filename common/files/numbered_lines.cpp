#include "common/files/numbered_lines.hpp"

#include <utility>

#include <fmt/format.h>

namespace dicehall {

NumberedLines::NumberedLines(std::string file_name, Blocks bytes, std::string gaps)
    : file_name_(std::move(file_name)),
      blocks_(utf8_blocks(std::move(bytes))),
      gaps_(std::move(gaps)) {}

std::optional<NumberedLine> NumberedLines::next() {
  constexpr std::size_t max_length = max_line_mebibytes << 20U;
  if (!skip_line_ends()) return {};
  for (std::size_t length = 0; length <= max_length; ++length) {
    while (start_ + length == buffer_.size()) {
      if (!read_more()) return take(length);
    }
    const char c = buffer_[start_ + length];
    if (c == '\n' || c == '\r') return take(length);
  }
  const auto gap = std::string_view(buffer_).substr(start_, max_length).find_last_of(gaps_);
  if (gap != std::string_view::npos) return take(gap + 1);
  throw BadInput(fmt::format("{}:{}: the line is longer than {} MiB", file_name_, number_,
                             max_line_mebibytes));
}

bool NumberedLines::read_more() {
  const auto block = blocks_();
  if (block) buffer_.erase(0, std::exchange(start_, 0)).append(*block);
  return block.has_value();
}

/// False at the end of the text.
bool NumberedLines::skip_line_ends() {
  for (char previous = '\0';; previous = buffer_[start_++]) {
    while (start_ == buffer_.size()) {
      if (!read_more()) return false;
    }
    const char c = buffer_[start_];
    if (c != '\n' && c != '\r') return true;
    if (c == '\r' || previous != '\r') ++number_;
  }
}

NumberedLine NumberedLines::take(std::size_t length) {
  return {number_, buffer_.substr(std::exchange(start_, start_ + length), length)};
}

}  // namespace dicehall
