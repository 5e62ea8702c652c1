#include "client-cli/contest/arena_report.hpp"

#include <fmt/format.h>

namespace dicehall::client {

void Attendance::add(const Conduct& game) {
  ++games;
  moves += game.moves;
  timeouts += game.timeouts;
  games_with_timeouts += game.timeouts == 0 ? 0 : 1;
  games_left += game.has_left ? 1 : 0;
}

std::string Attendance::warnings(const std::string& clock) const {
  std::string text;
  if (timeouts != 0) {
    text += fmt::format(
        "!!! THE CLOCK PLAYED {} of your bot's {} moves, in {} of {} games, as `{}` would. !!!\n"
        "!!! Those results are not your bot's own: it was late, absent or refused. !!!\n",
        timeouts, moves, games_with_timeouts, games, clock);
  }
  if (games_left != 0) {
    text += fmt::format("!!! YOUR BOT LEFT {} of {} games, which count as lost. !!!\n", games_left,
                        games);
  }
  return text;
}

std::string ArenaReport::text() const {
  std::string text = win_rates_table(rates);
  for (std::size_t i = 0; i < attendance.size(); ++i) {
    const Attendance& bot = attendance[i];
    text +=
        fmt::format("Against {}: moves {}, timeouts {}, games with timeouts {}, games left {}\n",
                    rates.pairs.at(i).opponent, bot.moves, bot.timeouts, bot.games_with_timeouts,
                    bot.games_left);
  }
  return text;
}

std::string ArenaReport::json() const {
  JsonWriter json;
  json.begin_object().field("seconds", rates.seconds).key("results").begin_array();
  for (std::size_t i = 0; i < attendance.size(); ++i) {
    const Attendance& bot = attendance[i];
    rates.pairs.at(i).write_fields(json.begin_object());
    json.field("moves", bot.moves).field("timeouts", bot.timeouts);
    json.field("games_with_timeouts", bot.games_with_timeouts);
    json.field("games_left", bot.games_left).end_object();
  }
  return json.end_array().end_object().take() + "\n";
}

}  // namespace dicehall::client
