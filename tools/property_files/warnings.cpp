#include "tools/property_files/warnings.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "common/text/text.hpp"

namespace dicehall {
namespace {

struct KnownKey {
  std::string_view before;  ///< The whole key, or what precedes its number.
  std::string_view after;
  std::string_view count;  ///< The key that says how many there are, if it has a number.

  std::string with(std::string_view number) const {
    return fmt::format("{}{}{}", before, count.empty() ? "" : number, after);
  }
};

constexpr std::array<KnownKey, 10> known_keys{{{"players.count"},
                                               {"snakes.count"},
                                               {"ladders.count"},
                                               {"dice.count"},
                                               {"autorun"},
                                               {"seed"},
                                               {"snakes.", "", "snakes.count"},
                                               {"ladders.", "", "ladders.count"},
                                               {"players.", ".isAuto", "players.count"},
                                               {"die_values.", "", "players.count"}}};

/// Levenshtein's distance, whatever the case.
std::size_t slips_between(const std::string& typed, const std::string& meant) {
  const std::string one = ascii_lowercase(typed);
  const std::string other = ascii_lowercase(meant);
  std::vector<std::size_t> row(other.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : one) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == other[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

/// The first number in it, or 0.
std::int64_t number_in(std::string_view key) {
  constexpr std::string_view digits = "0123456789";
  key.remove_prefix(std::min(key.find_first_of(digits), key.size()));
  return parse_integer(key.substr(0, key.find_first_not_of(digits))).value_or(0);
}

std::int64_t count_in(const Properties& properties, std::string_view key) {
  return properties.integer(std::string(key), 0, INT64_MAX).value_or(0);
}

/// Why a key's value goes unused, if it should be told.
std::optional<std::string> trouble_with(const Properties& properties, const std::string& key) {
  const std::int64_t number = number_in(key);
  const std::string digits = std::to_string(number);
  const KnownKey& nearest = *std::ranges::min_element(known_keys, {}, [&](const KnownKey& known) {
    return slips_between(key, known.with(digits));
  });
  const std::string meant = nearest.with(digits);
  if (key != meant) {
    if (slips_between(key, meant) > (meant.size() > 4 ? 2 : 1)) return {};
    return fmt::format("this key is ignored; is it meant to be {}?", meant);
  }
  if (!nearest.count.empty() && number >= count_in(properties, nearest.count)) {
    return fmt::format("skipped, since {} is {} and they are numbered from 0", nearest.count,
                       count_in(properties, nearest.count));
  }
  if (const auto line = properties.replaced_line(key))
    return fmt::format("this replaces the value on line {}", *line);
  return {};
}

}  // namespace

std::string warnings_about(const Properties& properties) {
  constexpr std::size_t max_warnings = 20;
  std::string lines;
  std::size_t count = 0;
  const auto warn = [&](const std::string& key, std::string_view trouble) {
    if (++count <= max_warnings)
      lines += printable(fmt::format("warning: {}: {}", properties.place_of(key), trouble)) + "\n";
  };
  for (const std::string& key : properties.keys()) {
    if (const auto trouble = trouble_with(properties, key)) warn(key, *trouble);
  }
  for (const std::string kind : {"snakes", "ladders"}) {
    for (std::int64_t n = 0; n < count_in(properties, kind + ".count"); ++n) {
      const std::string key = fmt::format("{}.{}", kind, n);
      if (properties.integers(key, 1, 100).size() >= 2) continue;
      warn(key, properties.text(key) ? "skipped, since it has fewer than two numbers"
                                     : "skipped, since it is missing");
    }
  }
  if (count > max_warnings) lines += fmt::format("warning: and {} more\n", count - max_warnings);
  return lines;
}

}  // namespace dicehall
