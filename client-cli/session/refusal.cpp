#include "client-cli/session/refusal.hpp"

#include <algorithm>
#include <ctime>
#include <map>

#include <fmt/chrono.h>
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

/// In local time, rounded up so that it is over by the minute that is named.
std::string until_text(const JsonValue& error) {
  const auto until = error.find("until");
  const std::time_t end = until ? (until->integer(0) / 60'000 + 1) * 60 : 0;
  std::tm local{};
  if (!until || localtime_r(&end, &local) == nullptr) return "until further notice";
  return fmt::format("until {:%Y-%m-%d %H:%M %Z}", local);
}

/// Empty unless the error is the operator's doing.
std::string sanction_text(const JsonValue& error) {
  static const std::map<std::string, std::string> openings{
      {"banned", "you are banned from this server"},
      {"muted", "the operator has muted you"},
      {"signups_closed", "this server takes no new players"}};
  const auto opening = openings.find(error["code"].text());
  if (opening == openings.end()) return "";
  const auto reason = error.find("reason");
  return fmt::format("{} {}{}", opening->second, until_text(error),
                     reason ? " (reason: \"" + reason->text() + "\")" : "");
}

}  // namespace

bool is_error(const JsonValue& message) {
  return message["type"].text() == "error";
}

std::string error_text(const JsonValue& error) {
  if (const std::string sanction = sanction_text(error); !sanction.empty())
    return printable(sanction);
  // A history outlasts the logs of casual games.
  if (const std::string& message = error["message"].text();
      error["code"].text() == "no_such_table" && message.find("expired") == std::string::npos) {
    return printable(message) + ". If the id is right, its log has expired";
  }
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
