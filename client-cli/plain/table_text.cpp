#include "client-cli/plain/table_text.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client-cli/plain/game_lines.hpp"
#include "client-cli/table/overview.hpp"
#include "client-cli/table/table_request.hpp"

namespace dicehall::client {

std::string arrival_text(const TableView& view, const ServerAddress& server) {
  std::string text = fmt::format("Table {}: {}.", view.id, view.game.title);
  text += view.seat ? fmt::format(" You are {}, player {} of {}.\n", view.name(*view.seat),
                                  view.seat->index + 1, view.occupied.size())
                    : " You are watching.\n";
  for (const Seat seat : first_seats(view.occupied.size())) {
    if (!view.occupied[seat.index] || seat == view.seat) continue;
    text += fmt::format("Player {} is {}{}.\n", seat.index + 1, view.name(seat),
                        view.is_away(seat) ? " (away)" : "");
  }
  if (view.practice) {
    text += "This is a practice table: its dice are known in advance and carry no proofs.\n";
  }
  if (const std::string stakes = stakes_text(view); !stakes.empty()) text += stakes + "\n";
  if (const std::string closing = closing_text(view); !closing.empty()) text += closing + "\n";
  if (view.joined.find("rematch_of")) text += "This rematch is unrated.\n";
  text += GameLines::of(view.game).layout(view);
  if (!view.is_over() && !view.joined.find("reserved") &&
      std::ranges::count(view.occupied, false) != 0) {
    text +=
        fmt::format("Others can join, each under a name of their own:\n  {} --name NAME\n  {}\n",
                    join_command(server, view.id), server.table_url(view.id));
  }
  if (view.is_open() && view.fixture) {
    text += headline(view) + "\n";
  } else if (view.is_open() && view.seat) {
    text += fmt::format(
        "Waiting for players. Type `start` to begin with those here, or `start {}` to add a bot.\n",
        view.game.strategies.front().strategy);
  }
  return view.seat && !view.is_over() ? text + "Type `help` for the commands.\n" : text;
}

std::string prompt_text(const TableView& view, const TableView::Turn& turn) {
  const GameLines& lines = GameLines::of(view.game);
  std::vector<std::string> choices = turn.actions;
  for (std::string& choice : choices) {
    if (choice == lines.usual_action(view, turn)) choice += " (Enter)";
  }
  return fmt::format("Your turn: {}\n", fmt::join(choices, ", ")) + lines.hints(view, turn);
}

std::string absence_text(const TableView& view) {
  if (view.seat && view.is_idle(*view.seat))
    return "The clock is playing for you. Type `back` to have your full time again.\n";
  const std::string warning = timeout_warning(view);
  return warning.empty() ? "" : warning + "\n";
}

std::string help_text(const TableView& view) {
  std::string text = GameLines::of(view.game).moves_help(view);
  const auto add = [&](const std::string& usage, std::string_view help) {
    const bool is_hidden = view.game.action(usage.substr(0, usage.find(' '))) != nullptr;
    text += fmt::format("  {:<15} {}\n", (is_hidden ? "/" : "") + usage, help);
  };
  if (!view.game.drop_in && !view.fixture)
    add("start [BOT...]", "begin with those who are seated, plus any bots");
  add("board", "show the table");
  add("rules", "show the rules; `?` shows them and this list");
  add("stats", "show the statistics");
  add("why", "say what the marks of the latest rolls mean");
  if (view.has_analysis) add("odds", "each seat's chance under perfect play, for spectators");
  add("say TEXT", "chat; `mute` hides what others say, and shows it again");
  add("report NAME", "tell the operator, with any reason after the name; alone, it lists whom");
  add("back", "take your seat back from the clock");
  add("leave", view.is_my_fixture() ? "give up this game, which loses it"
               : view.seat          ? "give up your seat"
                                    : "stop watching");
  add("quit", "go, but keep your seat");
  return text;
}

}  // namespace dicehall::client
