#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dicehall {

/// Whether `text` is valid UTF-8 of 1 to `max_characters` characters, with no control or direction
/// characters.
bool is_printable(std::string_view text, std::size_t max_characters);

/// Whether `text` is printable, and draws something.
bool is_plain_text(std::string_view text, std::size_t max_characters);

/// `text` made safe for a terminal or a log: whatever `is_printable` forbids becomes U+FFFD,
/// accents that would pile up into other lines go, and the rest is cut off after `max_characters`.
std::string printable(std::string_view text, std::size_t max_characters = 1000);

/// A short, printable excerpt in quotation marks, for an error message.
std::string in_quotes(std::string_view text);

/// Bytes that are not UTF-8 become U+FFFD.
std::u32string code_points(std::string_view text);
std::string to_utf8(char32_t code_point);
std::string ascii_lowercase(std::string_view text);

/// The pieces between any of `separators`, trimmed, without the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);
/// The lines of a text with any mixture of LF, CRLF and CR, empty ones too.
std::vector<std::string> lines_of(std::string_view text);

/// A whole number in decimal, with an optional sign and nothing else.
std::optional<std::int64_t> parse_integer(std::string_view text);

}  // namespace dicehall
