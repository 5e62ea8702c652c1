#include "protocol/table_id.hpp"

#include <fmt/format.h>

#include "common/text/text.hpp"
#include "protocol/code.hpp"
#include "protocol/refusal.hpp"

namespace dicehall {
namespace {

constexpr auto base = static_cast<std::int64_t>(code_alphabet.size());
constexpr std::size_t digit_count = 8;

}  // namespace

TableId TableId::from_random(const Bytes32& random) {
  return parse(make_code(random, 1, digit_count)).value();
}

std::optional<TableId> TableId::parse(std::string_view text) {
  const auto digits = digits_of_code(text);
  if (!digits || digits->size() != digit_count) return {};
  TableId id;
  for (const char digit : *digits) id.number = id.number * base + value_of_digit(digit);
  return id;
}

TableId TableId::read(const JsonValue& json) {
  if (const auto id = parse(json.text())) return *id;
  throw Refusal(
      ErrorCode::no_such_table,
      fmt::format("there is no table {}; an id looks like K7QM-2XWD", in_quotes(json.text())));
}

std::string TableId::to_string() const {
  std::string text = "0000-0000";
  auto rest = static_cast<std::uint64_t>(number);
  for (const int place : {8, 7, 6, 5, 3, 2, 1, 0}) {
    text[place] = code_alphabet[rest % base];
    rest /= base;
  }
  return text;
}

}  // namespace dicehall
