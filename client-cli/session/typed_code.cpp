#include "client-cli/session/typed_code.hpp"

#include <algorithm>
#include <array>
#include <iostream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"
#include "protocol/code.hpp"

namespace dicehall::client {
namespace {

constexpr std::size_t link_code_length = 12;
constexpr std::size_t key_length = 25;
constexpr std::array<std::size_t, 4> dashes_of_a_key{5, 11, 17, 23};

std::string without_spaces(std::string_view text) {
  return fmt::format("{}", fmt::join(split(decode_text(text), " \t\r\n"), ""));
}

/// A pasted key that was wrapped comes as several lines.
bool is_part_of_a_code(const std::string& typed) {
  const auto digits = digits_of_code(typed);
  return digits && digits->size() < key_length &&
         (digits->size() != link_code_length || typed.find('-') == dashes_of_a_key.front());
}

}  // namespace

std::string read_code() {
  if (isatty(STDIN_FILENO) == 0) return read_file("-", 1);
  std::cerr << "Link code or recovery key: ";
  std::string typed;
  for (std::string line; std::getline(std::cin, line) && !line.empty();) {
    typed += without_spaces(line);
    if (!is_part_of_a_code(typed)) break;
    std::cerr << "The rest of it, or Enter: ";
  }
  return typed;
}

std::string code_in(std::string_view text, Account& account) {
  const std::string whole = without_spaces(text);
  for (std::size_t start = 0; start < whole.size(); ++start) {
    std::string key = whole.substr(start, key_length + dashes_of_a_key.size());
    if (digits_of_code(key).value_or("").size() == key_length &&
        std::ranges::all_of(dashes_of_a_key, [&](std::size_t at) { return key[at] == '-'; })) {
      const bool ends_a_link = whole.ends_with(key) && whole.find("#/") != std::string::npos;
      return ends_a_link ? account.follow(whole) : key;
    }
  }
  std::string code = account.follow(whole);
  const std::size_t length = digits_of_code(code).value_or("").size();
  if (length != link_code_length && length != key_length) {
    throw BadInput(fmt::format(
        "that is no link code, which has {} letters and digits, and no recovery key, which has {}",
        link_code_length, key_length));
  }
  return code;
}

}  // namespace dicehall::client
