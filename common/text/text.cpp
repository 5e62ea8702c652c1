#include "common/text/text.hpp"

#include <algorithm>
#include <charconv>

#include <boost/algorithm/string.hpp>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include "common/text/appearance.hpp"

namespace dicehall {
namespace {

struct Character {
  std::string_view bytes;
  UChar32 code_point;  ///< Negative if the bytes are not UTF-8.
};

Character take_character(std::string_view& text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  std::size_t length = 0;
  UChar32 code_point = 0;
  U8_NEXT(bytes, length, text.size(), code_point);
  const Character taken{text.substr(0, length), code_point};
  text.remove_prefix(length);
  return taken;
}

bool is_forbidden(UChar32 c) {
  return c < 0 || u_hasBinaryProperty(c, UCHAR_BIDI_CONTROL) != 0 ||
         (U_GET_GC_MASK(c) & (U_GC_CC_MASK | U_GC_ZL_MASK | U_GC_ZP_MASK)) != 0;
}

}  // namespace

bool is_printable(std::string_view text, std::size_t max_characters) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) {
    if (count == max_characters || is_forbidden(take_character(text).code_point)) return false;
  }
  return count > 0;
}

bool is_plain_text(std::string_view text, std::size_t max_characters) {
  return is_printable(text, max_characters) && draws_something(text);
}

std::string printable(std::string_view text, std::size_t max_characters) {
  std::string safe;
  MarkStack marks;
  for (std::size_t count = 0; !text.empty(); ++count) {
    if (count == max_characters) return safe + "...";
    Character character = take_character(text);
    if (is_forbidden(character.code_point)) character = {"\uFFFD", 0xFFFD};
    if (marks.admits(static_cast<char32_t>(character.code_point))) safe += character.bytes;
  }
  return safe;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t max_characters = 40;
  return '"' + printable(text, max_characters) + '"';
}

std::u32string code_points(std::string_view text) {
  std::u32string all;
  while (!text.empty()) {
    const auto code_point = take_character(text).code_point;
    all += code_point < 0 ? U'\uFFFD' : static_cast<char32_t>(code_point);
  }
  return all;
}

std::string to_utf8(char32_t code_point) {
  std::string bytes;
  return icu::UnicodeString(static_cast<UChar32>(code_point)).toUTF8String(bytes);
}

std::string ascii_lowercase(std::string_view text) {
  return boost::to_lower_copy(std::string(text), std::locale::classic());
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  boost::split(pieces, text, boost::is_any_of(separators));
  for (std::string_view& piece : pieces) piece = boost::trim_copy(piece);
  std::erase(pieces, "");
  return pieces;
}

std::vector<std::string> lines_of(std::string_view text) {
  std::vector<std::string> lines;
  boost::split(lines, boost::replace_all_copy(std::string(text), "\r\n", "\n"),
               boost::is_any_of("\r\n"));
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return {};
  return number;
}

}  // namespace dicehall
