#include "server/hall/requests/names.hpp"

#include <algorithm>
#include <numeric>

#include "common/text/appearance.hpp"
#include "server/hall/requests/request.hpp"

namespace dicehall {
namespace {

bool looks_like(const std::string& word, std::initializer_list<std::string_view> titles) {
  return std::ranges::any_of(
      titles, [&](std::string_view title) { return word == latin_words_in(title).front(); });
}

/// "Dr House" and "Housemartin" pass for nobody.
bool passes_for_the_hall(std::string_view name) {
  auto words = latin_words_in(name);
  if (!words.empty() && looks_like(words.front(), {"the"})) words.erase(words.begin());
  if (words.empty()) return false;
  const std::string whole = std::accumulate(words.begin(), words.end(), std::string());
  const auto is_title = [](const std::string& word) {
    return looks_like(word, {"operator", "admin", "administrator", "moderator"});
  };
  return std::ranges::any_of(words, is_title) || is_title(whole) ||
         looks_like(words.front(), {"house", "dicehall"}) ||
         looks_like(whole, {"house", "thehouse", "theoperator", "dicehall", "deletedplayer"});
}

}  // namespace

void require_fit_name(std::string_view name, const HallSettings& settings) {
  require_plain_text("name", name, settings.max_name_characters);
  if (passes_for_the_hall(name))
    throw Refusal(ErrorCode::bad_request,
                  "`name` could be taken for the house or the operator; choose another");
}

}  // namespace dicehall
