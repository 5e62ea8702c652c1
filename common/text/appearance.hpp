#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dicehall {

/// False if `text` has only spaces, fillers, joiners and accents with nothing to stand on.
bool draws_something(std::string_view text);

/// Equal for texts that a reader could take for each other. It is for comparing, not for showing.
std::string look_of(std::string_view text);

/// The runs of what look like Latin letters, whatever their case and accents. Like `look_of`, they
/// are for comparing.
std::vector<std::string> latin_words_in(std::string_view text);

/// How many a terminal gives it, whatever the locale.
std::size_t columns_in(std::string_view text);
/// Cut, or padded with spaces, to take exactly so many.
std::string in_columns(std::string_view text, std::size_t columns);

/// Follows a text, to keep more marks from standing on one character than any script needs.
class MarkStack {
 public:
  /// False if `character` is a mark too many.
  bool admits(char32_t character);

 private:
  std::vector<int> places_;  ///< The combining class of each mark on the latest character.
};

}  // namespace dicehall
