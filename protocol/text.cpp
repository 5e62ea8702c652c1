#include "protocol/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <utf8proc.h>

namespace dicehall {
namespace {

constexpr utf8proc_int32_t invalid = -1;

struct Character {
  std::string_view bytes;
  utf8proc_int32_t code_point;
};

Character take_character(std::string_view& text) {
  utf8proc_int32_t code_point = invalid;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &code_point);
  const Character taken{text.substr(0, length > 0 ? length : 1), length > 0 ? code_point : invalid};
  text.remove_prefix(taken.bytes.size());
  return taken;
}

bool is_direction_control(utf8proc_int32_t c) {
  return c == 0x061C || c == 0x200E || c == 0x200F || (c >= 0x202A && c <= 0x202E) ||
         (c >= 0x2066 && c <= 0x2069);
}

bool is_forbidden(utf8proc_int32_t c) {
  if (c == invalid || is_direction_control(c)) return true;
  const auto category = utf8proc_category(c);
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
         category == UTF8PROC_CATEGORY_ZP;
}

bool is_blank(utf8proc_int32_t c) {
  const auto category = utf8proc_category(c);
  return category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_CF;
}

}  // namespace

bool is_plain_text(std::string_view text, std::size_t max_characters) {
  bool visible = false;
  for (std::size_t count = 0; !text.empty(); ++count) {
    const auto code_point = take_character(text).code_point;
    if (count == max_characters || is_forbidden(code_point)) return false;
    visible = visible || !is_blank(code_point);
  }
  return visible;
}

std::string printable(std::string_view text, std::size_t max_characters) {
  std::string safe;
  for (std::size_t count = 0; !text.empty(); ++count) {
    if (count == max_characters) return safe + "...";
    const Character character = take_character(text);
    safe += is_forbidden(character.code_point) ? "\uFFFD" : character.bytes;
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
    all += code_point == invalid ? U'\uFFFD' : static_cast<char32_t>(code_point);
  }
  return all;
}

std::string to_utf8(char32_t code_point) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code_point), bytes.data());
  return {bytes.begin(), bytes.begin() + length};
}

std::string ascii_lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view white_space = " \t\f\v\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(white_space), text.size()));
  return text.substr(0, text.find_last_not_of(white_space) + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(separators), text.size());
    if (const auto piece = trim(text.substr(0, end)); !piece.empty()) pieces.push_back(piece);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    lines.push_back(text.substr(0, end));
    text.remove_prefix(end);
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  }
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
