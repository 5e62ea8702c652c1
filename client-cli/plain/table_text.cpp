#include "client-cli/plain/table_text.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client-cli/table/describe.hpp"
#include "client-cli/table/table_request.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

std::string paths_text(const JsonValue& paths) {
  std::vector<std::string> ends;
  for (const JsonValue& path : paths.items()) {
    ends.push_back(fmt::format("{}", fmt::join(path.integers(), " to ")));
  }
  return ends.empty() ? "none" : fmt::format("{}", fmt::join(ends, ", "));
}

std::string slop_position(const TableView& view) {
  const std::vector<int> positions = view.state["positions"].integers();
  std::vector<std::string> tokens;
  for (const Seat seat : first_seats(std::min(positions.size(), max_seats))) {
    tokens.push_back(fmt::format("{} on {}", view.name(seat), positions[seat.index]));
  }
  return fmt::format("  Paths: {}. {}.\n", direction_text(view), fmt::join(tokens, ", "));
}

std::string chuck_position(const TableView& view, bool cannot_afford) {
  const auto seats = view.state["seats"].items(max_seats);
  std::string text = "  Dice: " + shown_dice(view, cannot_afford) + ".";
  for (const Seat seat : first_seats(seats.size())) {
    const JsonValue& gambler = seats[seat.index];
    if (gambler.is_null()) continue;
    text += fmt::format(" {}: {} credits", view.name(seat), gambler["credits"].integer());
    const auto bets = gambler["bets"].texts();
    if (!bets.empty()) text += printable(fmt::format(", on {}", fmt::join(bets, " ")));
    text += '.';
  }
  return text + "\n";
}

}  // namespace

std::string arrival_text(const TableView& view, const ServerAddress& server) {
  std::string text = fmt::format("Table {}: {}.", view.id, game_title(view.game));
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
  if (view.rated) text += "This game is rated. Leaving it is a loss.\n";
  text += layout_text(view);
  if (!view.is_over() && std::ranges::count(view.occupied, false) != 0) {
    text +=
        fmt::format("Others can join, each under a name of their own:\n  {} --name NAME\n  {}\n",
                    join_command(server, view.id), server.table_url(view.id));
  }
  if (view.is_open() && view.seat) {
    text +=
        "Waiting for players. Type `start` to begin with those here, or `start simple` to add a "
        "bot.\n";
  }
  return view.seat && !view.is_over() ? text + "Type `help` for the commands.\n" : text;
}

std::string layout_text(const TableView& view) {
  if (view.game == "slop") {
    const JsonValue board = view.joined["options"]["board"];
    return fmt::format("Snakes: {}.\nLadders: {}.\n", paths_text(board["snakes"]),
                       paths_text(board["ladders"]));
  }
  if (view.game != "chuck") return "";
  std::string text =
      fmt::format("  {:<9}{:<34}{:<11}{}\n", "bet", "wins when", "pays back", "house edge");
  for (const BetGuide& bet : bet_guides(view)) {
    text += fmt::format("  {} {:<7}{:<34}{:<11}{}\n", bet.number, bet.name, bet.wins_when, bet.pays,
                        bet.edge);
  }
  return text;
}

std::string position_text(const TableView& view, bool cannot_afford) {
  if (view.is_open()) return "";
  if (view.game == "slop") return slop_position(view);
  return view.game == "chuck" ? chuck_position(view, cannot_afford) : "";
}

std::string prompt_text(const TableView::Turn& turn) {
  std::vector<std::string> choices = turn.actions;
  for (std::string& choice : choices) {
    if (choice == "roll" || choice == "keep") choice += " (Enter)";
  }
  return fmt::format("Your turn: {}\n", fmt::join(choices, ", "));
}

std::string help_text(const TableView& view) {
  const std::string_view moves =
      view.game == "chuck"
          ? "  bet BET...      one credit on each; by name or number, or just the number\n"
            "  cancel BET...   take bets back; `clear` takes all\n"
            "  roll, r, Enter  lock your bets; the dice fall when all are ready\n"
            "  add N           add credits; `reset` starts afresh\n"
          : "  roll, r, Enter  roll the dice\n"
            "  toggle, t       reverse every snake and ladder\n"
            "  keep, k, Enter  leave them as they are\n"
            "  start [BOT...]  begin with those who are seated, plus any bots\n";
  return std::string(moves) +
         "  board           show the table\n"
         "  stats           show the statistics\n"
         "  odds            each seat's chance under perfect play, for spectators\n"
         "  say TEXT        chat; `mute` hides what others say, and shows it again\n"
         "  leave           give up your seat\n"
         "  quit            go, but keep your seat\n";
}

}  // namespace dicehall::client
