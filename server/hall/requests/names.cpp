#include "server/hall/requests/names.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <numeric>

#include "common/text/appearance.hpp"
#include "common/text/text.hpp"
#include "protocol/code.hpp"
#include "server/hall/requests/request.hpp"

namespace dicehall {
namespace {

bool looks_like(const std::string& word, std::initializer_list<std::string_view> titles) {
  return std::ranges::any_of(
      titles, [&](std::string_view title) { return word == latin_words_in(title).front(); });
}

/// "Badminton" and "Cooperator" are words of their own.
bool is_title(const std::string& word) {
  return !looks_like(word, {"cooperator"}) &&
         std::ranges::any_of(std::array{"operator", "admin", "administrator", "moderator"},
                             [&](const char* title) {
                               const std::string look = latin_words_in(title).front();
                               return word.starts_with(look) || word.ends_with(look);
                             });
}

/// "Dr House" and "Housemartin" pass for nobody.
bool passes_for_the_hall(std::string_view name) {
  auto words = latin_words_in(name);
  if (!words.empty() && looks_like(words.front(), {"the"})) words.erase(words.begin());
  if (words.empty()) return false;
  const std::string whole = std::accumulate(words.begin(), words.end(), std::string());
  return std::ranges::any_of(words, is_title) || looks_like(words.front(), {"house", "dicehall"}) ||
         looks_like(whole, {"operator", "theoperator", "admin", "administrator", "moderator",
                            "house", "thehouse", "dicehall", "deletedplayer"});
}

/// As a reader takes it apart: "TheAdmin1" is "The Admin 1".
std::string spaced_out(std::string_view name) {
  std::string spaced;
  unsigned char last = ' ';
  for (const unsigned char c : name) {
    if ((std::islower(last) != 0 && std::isupper(c) != 0) ||
        (std::isdigit(last) != 0) != (std::isdigit(c) != 0))
      spaced += ' ';
    spaced += static_cast<char>(last = c);
  }
  return spaced;
}

/// A recovery key with or without its dashes, or a link code with them.
bool is_a_code(std::string_view text) {
  const std::size_t length = digits_of_code(text).value_or("").size();
  const auto groups = split(text, "- \t\r\n");
  const auto is_cut_in = [&](std::size_t size) {
    return std::ranges::all_of(groups,
                               [size](std::string_view group) { return group.size() == size; });
  };
  const bool has_a_digit = text.find_first_of("0123456789") != std::string_view::npos;
  const bool has_dashes = std::ranges::count(text, '-') + 1 == std::ssize(groups);
  if (length == 12) return is_cut_in(3) && has_dashes;
  return length == 25 &&
         (is_cut_in(5) ? has_dashes || has_a_digit : groups.size() == 1 && has_a_digit);
}

}  // namespace

void require_fit_name(std::string_view name, const HallSettings& settings) {
  if (is_a_code(name) || std::ranges::any_of(split(name, " :"), is_a_code)) {
    throw Refusal(ErrorCode::bad_request,
                  "`name` looks like a recovery key or a link code, which must stay secret; sign "
                  "in with it instead");
  }
  require_plain_text("name", name, settings.max_name_characters);
  if (passes_for_the_hall(name) || passes_for_the_hall(spaced_out(name)))
    throw Refusal(ErrorCode::bad_request,
                  "`name` could be taken for the house or the operator; choose another");
}

}  // namespace dicehall
