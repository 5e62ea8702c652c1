#include "tools/property_files/properties.hpp"

#include <algorithm>
#include <charconv>

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"

namespace dicehall {
namespace {

std::string_view skip_blanks(std::string_view text) {
  return boost::trim_left_copy_if(text, boost::is_any_of(" \t\f"));
}

bool is_conflict_marker(std::string_view line) {
  return line.starts_with("<<<<<<<") || line.starts_with(">>>>>>>") ||
         boost::trim_copy(line) == "=======";
}

/// An odd number of backslashes at the end joins the next line on.
bool is_continued(std::string_view line) {
  return (line.size() - (line.find_last_not_of('\\') + 1)) % 2 == 1;
}

std::size_t key_length(std::string_view entry) {
  constexpr std::string_view terminators = "=: \t\f";
  std::size_t length = 0;
  while (length < entry.size() && terminators.find(entry[length]) == std::string_view::npos) {
    length += entry[length] == '\\' ? 2 : 1;
  }
  return std::min(length, entry.size());
}

}  // namespace

Properties::Properties(std::string file_name, std::string_view bytes)
    : file_name_(std::move(file_name)) {
  const auto lines = lines_of(decode_text(bytes));
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (is_conflict_marker(lines[i])) {
      refuse_line(i + 1,
                  fmt::format("line {} is a merge-conflict marker; resolve the conflict", i + 1));
    }
  }
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::size_t first_line = i + 1;
    std::string entry(skip_blanks(lines[i]));
    if (entry.empty() || entry[0] == '#' || entry[0] == '!') continue;
    while (is_continued(lines[i])) {
      entry.pop_back();
      if (i + 1 == lines.size()) break;
      entry += skip_blanks(lines[++i]);
    }
    add_entry(entry, first_line);
  }
}

void Properties::add_entry(std::string_view entry, std::size_t line) {
  const std::string_view key = entry.substr(0, key_length(entry));
  std::string_view value = skip_blanks(entry.substr(key.size()));
  if (value.starts_with('=') || value.starts_with(':')) value.remove_prefix(1);
  Entry latest{boost::trim_copy(unescape(value, line)), line};
  const auto [kept, is_first] = entries_.try_emplace(unescape(key, line), latest);
  if (is_first || kept->second.value == latest.value) return;
  latest.replaced_line = kept->second.line;
  kept->second = std::move(latest);
}

std::string Properties::unescape(std::string_view escaped, std::size_t line) const {
  constexpr std::string_view letters = "tnrf";
  constexpr std::string_view meanings = "\t\n\r\f";
  std::string plain;
  for (std::size_t i = 0; i < escaped.size(); ++i) {
    if (escaped[i] != '\\' || i + 1 == escaped.size()) {
      plain += escaped[i];
    } else if (escaped[++i] == 'u') {
      const std::string_view hex = escaped.substr(i + 1, 4);
      std::uint16_t unit = 0;
      if (std::from_chars(hex.data(), hex.data() + hex.size(), unit, 16).ptr - hex.data() != 4) {
        refuse_line(line, "\\u must be followed by four hexadecimal digits");
      }
      plain += to_utf8(unit);
      i += hex.size();
    } else {
      const std::size_t letter = letters.find(escaped[i]);
      plain += letter == std::string_view::npos ? escaped[i] : meanings[letter];
    }
  }
  return plain;
}

std::optional<std::string> Properties::text(const std::string& key) const {
  const auto entry = entries_.find(key);
  return entry == entries_.end() ? std::nullopt : std::optional(entry->second.value);
}

std::optional<bool> Properties::boolean(const std::string& key) const {
  const std::string value = text(key).value_or("");
  if (value.empty()) return {};
  if (ascii_lowercase(value) == "true") return true;
  if (ascii_lowercase(value) == "false") return false;
  if (is_misencoded(value)) refuse(key, save_as_utf8);
  refuse(key, fmt::format("{} is neither true nor false", in_quotes(value)));
}

std::optional<std::int64_t> Properties::integer(const std::string& key, std::int64_t min,
                                                std::int64_t max) const {
  const std::string value = text(key).value_or("");
  return value.empty() ? std::nullopt : std::optional(to_integer(key, value, min, max));
}

std::vector<int> Properties::integers(const std::string& key, int min, int max) const {
  const std::string list = text(key).value_or("");
  std::vector<int> numbers;
  for (const std::string_view item : split(list, ",")) {
    numbers.push_back(static_cast<int>(to_integer(key, item, min, max)));
  }
  return numbers;
}

std::int64_t Properties::to_integer(const std::string& key, std::string_view digits,
                                    std::int64_t min, std::int64_t max) const {
  const auto number = parse_integer(digits);
  if (number && *number >= min && *number <= max) return *number;
  if (is_misencoded(digits)) refuse(key, save_as_utf8);
  const bool has_comment = digits.find('#') != std::string_view::npos;
  refuse(key, fmt::format("{} is not a whole number from {} to {}{}", in_quotes(digits), min, max,
                          has_comment ? " (a comment needs a line of its own)" : ""));
}

std::vector<std::string> Properties::keys() const {
  std::vector<std::string> all;
  all.reserve(entries_.size());
  for (const auto& [key, entry] : entries_) all.push_back(key);
  std::ranges::sort(all, {}, [this](const std::string& key) { return entries_.at(key).line; });
  return all;
}

std::string Properties::place_of(const std::string& key) const {
  const auto entry = entries_.find(key);
  if (entry == entries_.end()) return fmt::format("{}: {}", file_name_, key);
  return fmt::format("{}:{}: {}", file_name_, entry->second.line, printable(key));
}

void Properties::refuse(const std::string& key, std::string_view cause) const {
  throw BadInput(fmt::format("{}: {}", place_of(key), cause));
}

void Properties::refuse_line(std::size_t line, std::string_view cause) const {
  throw BadInput(fmt::format("{}:{}: {}", file_name_, line, cause));
}

}  // namespace dicehall
