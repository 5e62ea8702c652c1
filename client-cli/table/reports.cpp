#include "client-cli/table/reports.hpp"

#include <chrono>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/text.hpp"
#include "protocol/requests.hpp"

namespace dicehall::client {
namespace {

std::string date_text(std::int64_t unix_ms) {
  using namespace std::chrono;
  const year_month_day date(floor<days>(sys_time<milliseconds>(milliseconds(unix_ms))));
  return fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
}

bool is_provisional(const JsonValue& player) {
  return player["provisional"].boolean();
}

std::string leaderboard_notes(const JsonValue& leaderboard) {
  std::string text =
      "\nThe order is by rating less +/-, so that a few lucky games do not lead.\n"
      "A provisional rating has too few recent games behind it to be sure.\n";
  if (const auto you = leaderboard.find("you")) {
    text += fmt::format("Your rank is {}: rated {}{}.\n", (*you)["rank"].integer(),
                        (*you)["rating"].integer(), is_provisional(*you) ? " (provisional)" : "");
  }
  return text;
}

std::string history_text(const JsonValue& history, const Session& /*session*/) {
  std::string text;
  for (const JsonValue& game : history["games"].items()) {
    const auto against = game["against"].texts();
    std::string rating;
    if (const auto after = game.find("rating"))
      rating = fmt::format(", then rated {}", after->integer());
    if (const auto before = game.find("rating_before"))
      rating += fmt::format(" (from {})", before->integer());
    text += printable(fmt::format(
                "{}  {}  {:<5}  {:<5}  {}{}", date_text(game["ended"].integer()),
                game["table"].text(), game["game"].text(), game["result"].text(),
                against.empty() ? "alone" : fmt::format("against {}", fmt::join(against, ", ")),
                rating)) +
            "\n";
  }
  return text.empty() ? std::string(no_history) : text;
}

}  // namespace

std::string leaderboard_text(const JsonValue& leaderboard) {
  const auto players = leaderboard["players"].items();
  if (players.empty()) {
    const std::string& game = leaderboard["game"].text();
    return fmt::format("Nobody is rated yet. Be the first: dicehall queue{}\n",
                       game == default_game ? "" : " " + printable(game));
  }
  std::string text = "rank  rating   +/-   games  player\n";
  int rank = 0;
  for (const JsonValue& player : players) {
    text += fmt::format("{:>4}  {:>6}  {:>4}  {:>6}  {}{}{}\n", ++rank, player["rating"].integer(),
                        2 * player["deviation"].integer<int>(0, 10'000), player["games"].integer(),
                        printable(player["name"].text()), player["bot"].boolean() ? " (bot)" : "",
                        is_provisional(player) ? " (provisional)" : "");
  }
  return text + leaderboard_notes(leaderboard);
}

Report Report::leaderboard(const std::string& game) {
  const auto to_text = [](const JsonValue& answer, const Session& /*session*/) {
    return leaderboard_text(answer);
  };
  return {"leaderboard", to_text, [game](JsonWriter& json) {
            if (!game.empty()) json.field("game", printable(game));
          }};
}

Report Report::history(const std::string& game) {
  return {"history", history_text, [game](JsonWriter& json) {
            game.empty() ? json.field("all", true) : json.field("game", printable(game));
          }};
}

void Report::fetch(Session& session, std::function<void(const std::string&)> fetched,
                   Session::Answered refused) const {
  session.request(
      type, fields,
      [&session, told = to_text, fetched = std::move(fetched),
       refused = std::move(refused)](const JsonValue& answer) {
        is_error(answer) ? refused(answer) : fetched(told(answer, session));
      },
      patience);
}

std::string listing_text(const JsonValue& table) {
  const auto seats = table["seats"].items();
  std::vector<std::string> names;
  for (const JsonValue& seat : seats) {
    if (!seat.is_null()) names.push_back(printable(seat["name"].text()));
  }
  return fmt::format("{}  {:<5}  {:<7}  {}/{}  {}", printable(table["table"].text()),
                     printable(table["game"].text()), printable(table["status"].text()),
                     names.size(), seats.size(), fmt::join(names, ", "));
}

}  // namespace dicehall::client
