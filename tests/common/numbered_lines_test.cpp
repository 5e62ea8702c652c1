#include "common/files/numbered_lines.hpp"

#include <fmt/format.h>

#include "tests/support/support.hpp"

namespace dicehall {
namespace {

std::string numbered_lines(Blocks bytes, const std::string& gaps = "") {
  NumberedLines lines("f", std::move(bytes), gaps);
  std::string all;
  while (const auto line = lines.next()) all += fmt::format("{}:{}|", line->number, line->text);
  return all;
}

/// The first block holds a byte-order mark, and each further one a byte.
Blocks byte_by_byte(std::string bytes) {
  return [bytes = std::move(bytes), at = std::size_t{0}]() mutable -> std::optional<std::string> {
    if (at == bytes.size()) return {};
    const std::size_t length = at == 0 ? 4 : 1;
    return bytes.substr(std::exchange(at, at + length), length);
  };
}

TEST(NumberedLines, CountsEveryKindOfLineEndAcrossBlocks) {
  EXPECT_EQ(numbered_lines(byte_by_byte("one\r\n\r\ntwo\rthree\n\n\rfour")),
            "1:one|3:two|4:three|7:four|");
}

TEST(NumberedLines, ConvertsCharactersThatStraddleBlocks) {
  using namespace std::string_literals;
  EXPECT_EQ(numbered_lines(byte_by_byte("\xFF\xFE"
                                        "a\0\n\0\x3C\xD8\xB2\xDF\n"s)),
            "1:\uFEFFa|2:🎲|");
}

TEST(NumberedLines, CutsALongLineAtAGapOrRefusesIt) {
  const std::string word(3 << 20, 'x');
  const std::string text = word + " " + word + "\nend";
  EXPECT_TRUE(numbered_lines(memory_blocks(text), " ") == "1:" + word + " |1:" + word + "|2:end|");
  EXPECT_EQ(failure_of([&] { numbered_lines(memory_blocks(text)); }),
            "f:1: the line is longer than 4 MiB");
}

}  // namespace
}  // namespace dicehall
