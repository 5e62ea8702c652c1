#include "protocol/table_id.hpp"

#include "protocol/code.hpp"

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
  for (const char digit : *digits)
    id.number = id.number * base + static_cast<std::int64_t>(code_alphabet.find(digit));
  return id;
}

std::string TableId::to_string() const {
  std::string text(digit_count, '0');
  std::int64_t rest = number;
  for (std::size_t i = digit_count; i-- > 0; rest /= base) text[i] = code_alphabet[rest % base];
  return text.insert(digit_count / 2, 1, '-');
}

}  // namespace dicehall
