#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/crypto/crypto.hpp"

// Codes that people read out and type, in an alphabet without look-alike letters.

namespace dicehall {

inline constexpr std::string_view code_alphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/// Its place in that, or -1.
int value_of_digit(char digit);

/// Such as K7Q-M2X-WD4. It has five random bits in each of its digits, of which there may be 32.
std::string make_code(const Bytes32& random, std::size_t groups, std::size_t digits_in_a_group);

/// Takes any letter case, and reads O as 0 and I or L as 1. It skips dashes, white space and all
/// that is not ASCII, which is what mail and word processors make of those.
std::optional<std::string> digits_of_code(std::string_view typed);

/// The same however the code is typed.
inline Bytes32 hash_of_code(std::string_view typed) {
  return sha256(digits_of_code(typed).value_or(""));
}

}  // namespace dicehall
