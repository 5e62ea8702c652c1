#include "client-cli/table/reports.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/containers/registered.hpp"
#include "common/text/text.hpp"
#include "protocol/requests.hpp"

namespace dicehall::client {
namespace {

/// In percentage points.
double points(const JsonValue& per_seat, Seat seat) {
  return 100 * per_seat.items().at(seat.index).real();
}

std::string date_text(std::int64_t unix_ms) {
  using namespace std::chrono;
  const year_month_day date(floor<days>(sys_time<milliseconds>(milliseconds(unix_ms))));
  return fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
}

std::string decision_name(const TableView& view, const std::string& action) {
  const auto* names = Registered<DecisionNames>::find(view.game.name);
  return names != nullptr && names->by_action.contains(action) ? names->by_action.at(action)
                                                               : printable(action);
}

std::string costliest_decisions(const JsonValue& actions, const TableView& view) {
  constexpr std::size_t shown = 3;
  constexpr double noticeable = 0.005;
  std::vector<JsonValue> mistakes = actions.items();
  std::erase_if(mistakes, [](const JsonValue& action) {
    return !action.find("cost") || action["cost"].real() < noticeable;
  });
  // A player's own come first.
  std::ranges::sort(mistakes, std::greater(), [&](const JsonValue& action) {
    return std::pair(Seat::read(action["seat"]) == view.seat, action["cost"].real());
  });
  std::string text;
  for (const JsonValue& action : std::span(mistakes).first(std::min(shown, mistakes.size()))) {
    const Seat seat = Seat::read(action["seat"]);
    text += fmt::format("  Turn {}: {} cost {} {:.1f} points.\n", action["turn"].integer(),
                        decision_name(view, action["action"].text()),
                        seat == view.seat ? "you" : view.name(seat), 100 * action["cost"].real());
  }
  return text;
}

std::string leaderboard_text(const JsonValue& leaderboard) {
  const auto players = leaderboard["players"].items();
  if (players.empty()) {
    const auto game = leaderboard.find("game");
    return fmt::format("Nobody is rated yet. Be the first: dicehall queue{}\n",
                       game && game->text() != default_game ? " " + printable(game->text()) : "");
  }
  std::string text = "rank  rating   +/-   games  player\n";
  int rank = 0;
  for (const JsonValue& player : players) {
    text += fmt::format("{:>4}  {:>6}  {:>4}  {:>6}  {}{}\n", ++rank, player["rating"].integer(),
                        2 * player["deviation"].integer<int>(0, 10'000), player["games"].integer(),
                        printable(player["name"].text()), player["bot"].boolean() ? " (bot)" : "");
  }
  return text;
}

std::string history_text(const JsonValue& history) {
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
  return text.empty() ? "You have finished no game yet.\n" : text;
}

}  // namespace

Report Report::leaderboard(const std::string& game) {
  // The first release takes no `game`.
  return {"leaderboard", game == default_game ? "" : game, leaderboard_text};
}

Report Report::history(const std::string& game) {
  return {"history", game, history_text};
}

void Report::fetch(Session& session, std::function<void(const std::string&)> fetched) const {
  const auto fields = [&](JsonWriter& json) {
    if (!game.empty()) {
      json.field("game", printable(game));
    } else if (type == "history" && session.describes_games()) {
      json.field("all", true);
    }
  };
  session.request(type, fields,
                  [told = to_text, fetched = std::move(fetched)](const JsonValue& answer) {
                    throw_if_error(answer);
                    fetched(told(answer));
                  });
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

std::string analysis_text(const JsonValue& analysis, const TableView& view) {
  const std::string roughly =
      analysis["exact"].boolean() ? "" : " (roughly: this board is hard to solve)";
  const auto actions = analysis.find("actions");
  if (!actions) {
    return fmt::format("Chances under perfect play{}: {} {:.1f}%, {} {:.1f}%.\n", roughly,
                       view.name(Seat{0}), points(analysis["chances"], Seat{0}), view.name(Seat{1}),
                       points(analysis["chances"], Seat{1}));
  }
  std::string text = fmt::format("Review, in points of winning chance{}:\n", roughly);
  for (const Seat seat : first_seats(2)) {
    text += fmt::format("  {}: luck {:+}, decisions {}.\n", view.name(seat),
                        std::lround(points(analysis["luck"], seat)),
                        -std::lround(points(analysis["given_away"], seat)));
  }
  return text + costliest_decisions(*actions, view);
}

}  // namespace dicehall::client
