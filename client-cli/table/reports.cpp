#include "client-cli/table/reports.hpp"

#include <algorithm>

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/text.hpp"

namespace dicehall::client {

request::History history_request(const std::string& game) {
  return {.game = unless_empty(printable(game)), .all = game.empty()};
}

std::string history_text(const message::History& history) {
  std::string text;
  for (const message::PastGame& game : history.games) {
    text += fmt::format("{:%Y-%m-%d}  {}  {:<5}  {:<5}  {}{}", fmt::gmtime(game.ended / 1000),
                        game.table.to_string(), game.game, to_string(game.result),
                        game.against.empty() ? "alone" : "against ", fmt::join(game.against, ", "));
    if (game.rating) text += fmt::format(", then rated {}", *game.rating);
    if (game.rating_before) text += fmt::format(" (from {})", *game.rating_before);
    text += "\n";
  }
  return text.empty() ? "You have finished no game yet.\n" : text;
}

std::string leaderboard_text(const message::Leaderboard& leaderboard) {
  if (leaderboard.players.empty()) {
    return fmt::format("Nobody is rated yet. Be the first: dicehall queue{}\n",
                       leaderboard.game == default_game ? "" : " " + leaderboard.game);
  }
  const auto mark = [](const message::Standing& player) {
    return player.provisional ? " (provisional)" : "";
  };
  std::string text = "rank  rating   +/-   games  player\n";
  for (int rank = 0; const message::Standing& player : leaderboard.players) {
    text += fmt::format("{:>4}  {:>6}  {:>4}  {:>6}  {}{}{}\n", ++rank, player.rating,
                        2L * player.deviation, player.games, player.name,
                        player.bot ? " (bot)" : "", mark(player));
  }
  text +=
      "\nThe order is by rating less +/-, so that a few lucky games do not lead.\n"
      "A provisional rating has too few recent games behind it to be sure.\n";
  if (const auto& you = leaderboard.you)
    text += fmt::format("Your rank is {}: rated {}{}.\n", you->rank, you->rating, mark(*you));
  return text;
}

std::string listing_text(const message::Listing& table) {
  std::vector<std::string> names;
  for (const Seat seat : first_seats(table.seats.size())) {
    if (const auto& occupant = table.seats[seat.index])
      names.push_back(occupant->name +
                      (std::ranges::count(table.away, seat) != 0 ? " (away)" : ""));
  }
  return fmt::format("{}  {:<5}  {:<7}  {}/{}  {}", table.table.to_string(), table.game,
                     to_string(table.status), names.size(), table.seats.size(),
                     fmt::join(names, ", "));
}

}  // namespace dicehall::client
