#include "common/text/appearance.hpp"

#include <algorithm>
#include <stdexcept>

#include <unicode/errorcode.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/uspoof.h>

namespace dicehall {
namespace {

/// Unicode counts the listed ones as letters or symbols, but their glyphs are empty.
bool draws_a_gap(UChar32 c) {
  constexpr std::u32string_view empty_glyphs =
      U"\u115F\u1160\u2800\u3164\uFFA0\uFFFC\U00013441\U00013442\U0001D159";
  return u_isUWhiteSpace(c) != 0 ||
         empty_glyphs.find(static_cast<char32_t>(c)) != std::u32string_view::npos;
}

bool takes_no_room(UChar32 c) {
  return u_hasBinaryProperty(c, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0 ||
         u_charType(c) == U_FORMAT_CHAR;
}

bool is_mark(UChar32 c) {
  return (U_GET_GC_MASK(c) & (U_GC_MN_MASK | U_GC_ME_MASK)) != 0;
}

/// The words of `text`, one space apart, without what takes no room.
icu::UnicodeString drawn_words(std::string_view text) {
  const auto all = icu::UnicodeString::fromUTF8(text);
  icu::UnicodeString words;
  for (std::int32_t i = 0; i < all.length(); i = all.moveIndex32(i, 1)) {
    const UChar32 c = all.char32At(i);
    if (draws_a_gap(c)) {
      words.trim().append(u' ');
    } else if (!takes_no_room(c)) {
      words.append(c);
    }
  }
  return words.trim();
}

}  // namespace

bool draws_something(std::string_view text) {
  const auto words = drawn_words(text);
  for (std::int32_t i = 0; i < words.length(); i = words.moveIndex32(i, 1)) {
    if (words[i] != u' ' && !is_mark(words.char32At(i))) return true;
  }
  return false;
}

std::string look_of(std::string_view text) {
  icu::ErrorCode status;
  static const icu::LocalUSpoofCheckerPointer checker(uspoof_open(status));
  icu::UnicodeString skeleton;
  if (const auto* nfkd = icu::Normalizer2::getNFKDInstance(status)) {
    uspoof_getSkeletonUnicodeString(checker.getAlias(), 0,
                                    nfkd->normalize(drawn_words(text), status), skeleton, status);
  }
  if (status.isFailure() != 0) throw std::runtime_error(status.errorName());
  std::string look;
  return skeleton.toUTF8String(look);
}

std::vector<std::string> latin_words_in(std::string_view text) {
  const auto look = icu::UnicodeString::fromUTF8(look_of(text));
  std::vector<std::string> words(1);
  for (std::int32_t i = 0; i < look.length(); i = look.moveIndex32(i, 1)) {
    const UChar32 c = u_tolower(look.char32At(i));
    if (c >= 'a' && c <= 'z') {
      // A look has l for I and rn for m, but not for the same letters in the other case.
      words.back() += c == 'l' ? "i" : c == 'm' ? "rn" : std::string(1, static_cast<char>(c));
    } else if (!is_mark(c)) {
      words.emplace_back();
    }
  }
  std::erase(words, "");
  return words;
}

bool MarkStack::admits(char32_t character) {
  constexpr std::size_t max_marks = 4;  // As in pointed Hebrew, and in Burmese.
  constexpr int max_in_one_place = 2;   // As in Vietnamese.
  const auto c = static_cast<UChar32>(character);
  if (takes_no_room(c)) return true;
  if (!is_mark(c)) {
    places_.clear();
    return true;
  }
  const int place = u_getCombiningClass(c);
  const bool crowded = place != 0 && std::ranges::count(places_, place) == max_in_one_place;
  if (crowded || places_.size() == max_marks) return false;
  places_.push_back(place);
  return true;
}

std::size_t columns_in(std::string_view text) {
  const auto decoded = icu::UnicodeString::fromUTF8(text);
  std::size_t columns = 0;
  for (int32_t at = 0; at < decoded.length(); at = decoded.moveIndex32(at, 1)) {
    const UChar32 character = decoded.char32At(at);
    if ((U_GET_GC_MASK(character) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0) continue;
    const int width = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
    columns += width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
  }
  return columns;
}

std::string in_columns(std::string_view text, std::size_t columns) {
  auto shown = icu::UnicodeString::fromUTF8(text);
  std::string cut(text);
  while (columns_in(cut) > columns) {
    shown.truncate(shown.moveIndex32(shown.length(), -1));
    cut.clear();
    shown.toUTF8String(cut);
  }
  return cut.append(columns - columns_in(cut), ' ');
}

}  // namespace dicehall
