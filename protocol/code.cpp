#include "protocol/code.hpp"

namespace dicehall {

int value_of_digit(char digit) {
  static constexpr auto values = [] {
    std::array<int, 256> all{};
    all.fill(-1);
    for (int value = 0; const unsigned char one : code_alphabet) all.at(one) = value++;
    return all;
  }();
  return values.at(static_cast<unsigned char>(digit));
}

std::string make_code(const Bytes32& random, std::size_t groups, std::size_t digits_in_a_group) {
  std::string code;
  for (std::size_t i = 0; i < groups * digits_in_a_group; ++i) {
    if (i != 0 && i % digits_in_a_group == 0) code += '-';
    code += code_alphabet[random.at(i) % code_alphabet.size()];
  }
  return code;
}

std::optional<std::string> digits_of_code(std::string_view typed) {
  std::string digits;
  for (char c : typed) {
    if (c == '-' || static_cast<signed char>(c) <= ' ') continue;
    if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
    if (c == 'O') c = '0';
    if (c == 'I' || c == 'L') c = '1';
    if (value_of_digit(c) < 0) return {};
    digits += c;
  }
  return digits;
}

}  // namespace dicehall
