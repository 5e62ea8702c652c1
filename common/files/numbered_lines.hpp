#pragma once

#include <cstdint>

#include "common/files/text_file.hpp"

namespace dicehall {

struct NumberedLine {
  std::int64_t number = 0;
  std::string text;
};

/// Reads a text of any length in bounded memory. Its lines may end in LF, CRLF or CR.
class NumberedLines {
 public:
  static constexpr std::size_t max_line_mebibytes = 4;

  /// A line that is too long comes in pieces of one number, if it can be cut at any of `gaps`.
  NumberedLines(std::string file_name, Blocks bytes, std::string gaps = "");

  /// The next line that is not empty, in UTF-8. Throws BadInput if it is too long.
  std::optional<NumberedLine> next();

 private:
  bool read_more();
  bool skip_line_ends();
  NumberedLine take(std::size_t length);

  std::string file_name_;
  Blocks blocks_;
  std::string gaps_;
  std::string buffer_;
  std::size_t start_ = 0;  ///< Where the unread part of the buffer begins.
  std::int64_t number_ = 1;
};

}  // namespace dicehall
