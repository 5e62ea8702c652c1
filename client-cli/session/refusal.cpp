#include "client-cli/session/refusal.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

/// "options.board.snakes[1][0]" is "value 1 of entry 2 of the snakes".
std::string field_in_words(std::string_view path) {
  std::string words;
  for (const std::string_view part : split(path, ".[]")) {
    const auto index = parse_integer(part);
    words = index && *index < INT64_MAX
                ? fmt::format("{} {} of {}", words.starts_with("the ") ? "entry" : "value",
                              *index + 1, words)
                : fmt::format("the {}", part);
  }
  // The problem is worded for one thing, as in "`bots` names ...".
  if (words.starts_with("the ") && words.ends_with('s')) words.insert(4, "choice of ");
  std::ranges::replace(words, '_', ' ');
  return words;
}

}  // namespace

bool is_error(const JsonValue& message) {
  return message["type"].text() == "error";
}

std::string error_text(const JsonValue& error) {
  const auto field = error.find("field");
  return printable(field ? field_in_words(field->text()) + " " + error["problem"].text()
                         : error["message"].text());
}

void throw_if_error(const JsonValue& message) {
  if (!is_error(message)) return;
  const std::string& code = message["code"].text();
  if (code == "bad_request" || code == "bad_json") throw BadInput(error_text(message));
  throw std::runtime_error(error_text(message));
}

}  // namespace dicehall::client
