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
std::string until_text(const std::optional<UnixMs>& until) {
  const std::time_t end = (until.value_or(0) / 60'000 + 1) * 60;
  std::tm local{};
  if (!until || localtime_r(&end, &local) == nullptr) return "until further notice";
  return fmt::format("until {:%Y-%m-%d %H:%M %Z}", local);
}

/// Empty unless the error is the operator's doing.
std::string sanction_text(const message::Error& error) {
  static const std::map<ErrorCode, std::string> openings{
      {ErrorCode::banned, "you are banned from this server"},
      {ErrorCode::muted, "the operator has muted you"},
      {ErrorCode::signups_closed, "this server takes no new players"}};
  if (!openings.contains(error.code)) return "";
  return fmt::format("{} {}{}", openings.at(error.code), until_text(error.until),
                     error.reason ? " (reason: \"" + *error.reason + "\")" : "");
}

}  // namespace

std::string error_text(const message::Error& error) {
  if (const std::string sanction = sanction_text(error); !sanction.empty())
    return printable(sanction);
  if (error.code == ErrorCode::login_required)
    return printable(error.message) +
           ". The terminal needs a token from that site, in DICEHALL_JWT";
  if (error.code == ErrorCode::bad_jwt) return "DICEHALL_JWT: " + printable(error.message);
  // A history outlasts the logs of casual games.
  if (error.code == ErrorCode::no_such_table && error.message.find("expired") == std::string::npos)
    return printable(error.message) + ". If the id is right, its log has expired";
  return printable(error.field && error.problem
                       ? field_in_words(*error.field) + " " + *error.problem
                       : error.message);
}

void throw_refusal(const message::Error& error) {
  if (error.code == ErrorCode::bad_request || error.code == ErrorCode::bad_json)
    throw BadInput(error_text(error));
  throw std::runtime_error(error_text(error));
}

}  // namespace dicehall::client
