#include "common/text/csv.hpp"

#include <memory>
#include <stdexcept>

#include <unicode/dtfmtsym.h>
#include <unicode/errorcode.h>
#include <unicode/regex.h>
#include <unicode/ucal.h>

namespace dicehall {
namespace {

using icu::UnicodeString;

/// Finds a pattern, in any case, from any thread.
class TextPattern {
 public:
  explicit TextPattern(const UnicodeString& pattern) {
    icu::ErrorCode status;
    pattern_.reset(icu::RegexPattern::compile(pattern, UREGEX_CASE_INSENSITIVE, status));
    if (status.isFailure() != 0) throw std::logic_error(status.errorName());
  }

  std::string put_after_each(std::string_view text, const UnicodeString& mark) const {
    icu::ErrorCode status;
    const auto input = UnicodeString::fromUTF8(text);
    const std::unique_ptr<icu::RegexMatcher> matcher(pattern_->matcher(input, status));
    std::string marked;
    return matcher->replaceAll("$0" + mark, status).toUTF8String(marked);
  }

 private:
  std::unique_ptr<icu::RegexPattern> pattern_;
};

/// Months and weekdays, as alternatives of a pattern. A spreadsheet knows its own language's.
UnicodeString date_words() {
  using Symbols = icu::DateFormatSymbols;
  UnicodeString names = "sept|mrz";
  for (const char* language : {"en", "de", "es", "fr", "it", "nl", "pt"}) {
    icu::ErrorCode status;
    const Symbols symbols(icu::Locale(language), status);
    for (const auto width : {Symbols::WIDE, Symbols::ABBREVIATED}) {
      std::int32_t count = 0;
      const UnicodeString* months = symbols.getMonths(count, Symbols::STANDALONE, width);
      for (std::int32_t i = 0; i < count; ++i) names += "|" + months[i];
    }
    std::int32_t count = 0;
    const UnicodeString* days = symbols.getWeekdays(count);
    for (std::int32_t i = UCAL_SUNDAY; i < count; ++i) names += "|" + days[i] + "(?=,)";
  }
  return names.findAndReplace(".", "");
}

}  // namespace

std::string csv_cell(std::string_view text) {
  // Where the comma is the decimal mark, Excel starts a new cell at each semicolon, quoted or not.
  static const TextPattern before_formula(uR"(^(?= *[=+@-])|;(?=[ "]*[=+@-].*\w))");
  std::string cell = "\"";
  for (const char c : before_formula.put_after_each(text, "'")) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

std::string csv_name(std::string_view name) {
  // A figure has a digit, and no letters but those of an exponent, a time or a date.
  static const UnicodeString figure =
      uR"((?=.*\d)(?:\P{L}|(?:(?<=\d ?)(?:[etz年月日時分秒]|[ap]m?)|)" + date_words() +
      uR"()(?!\p{L}))++)";
  static const TextPattern before_value(
      "^(?= *(?:" + figure +
      uR"(|true|false|wahr|falsch|verdadero|falso|vrai|faux|vero|waar|onwaar|verdadeiro)"
      uR"(|#n/a|#[\w/]+[!?]) *$))");
  return csv_cell(before_value.put_after_each(name, "'"));
}

}  // namespace dicehall
