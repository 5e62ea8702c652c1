#include "protocol/table_id.hpp"

namespace dicehall {
namespace {

constexpr std::string_view alphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
constexpr auto base = static_cast<std::int64_t>(alphabet.size());
constexpr std::size_t digit_count = 8;

char canonical(char c) {
  if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
  if (c == 'O') return '0';
  return c == 'I' || c == 'L' ? '1' : c;
}

}  // namespace

TableId TableId::from_random(const Bytes32& random) {
  TableId id;
  for (std::size_t i = 0; i < digit_count; ++i) id.number = id.number * base + random[i] % base;
  return id;
}

std::optional<TableId> TableId::parse(std::string_view text) {
  TableId id;
  std::size_t digits = 0;
  for (const char c : text) {
    if (c == '-' || c == ' ') continue;
    const std::size_t digit = alphabet.find(canonical(c));
    if (digit == std::string_view::npos || ++digits > digit_count) return {};
    id.number = id.number * base + static_cast<std::int64_t>(digit);
  }
  return digits == digit_count ? std::optional(id) : std::nullopt;
}

std::string TableId::to_string() const {
  std::string text(digit_count, '0');
  std::int64_t rest = number;
  for (std::size_t i = digit_count; i-- > 0; rest /= base) text[i] = alphabet[rest % base];
  return text.insert(digit_count / 2, 1, '-');
}

}  // namespace dicehall
