#include <algorithm>

#include <fmt/format.h>

#include "client-cli/screen/game_panes.hpp"
#include "client-cli/table/describe.hpp"

namespace dicehall::client {
namespace {

JsonValue gambler_at(const TableView& view, Seat seat) {
  return view.state["seats"].items().at(seat.index);
}

bool has_bet(const TableView& view, Seat seat, const std::string& bet) {
  const JsonValue gambler = gambler_at(view, seat);
  return !gambler.is_null() && std::ranges::count(gambler["bets"].texts(), bet) != 0;
}

/// A face of 0 is blank.
void draw_die(const Pane& pane, int face) {
  constexpr std::array<std::string_view, 7> pips{"         ", "    o    ", "o       o", "o   o   o",
                                                 "o o   o o", "o o o o o", "o oo oo o"};
  pane.put(0, 0, glyph("╭───────╮", "+-------+"));
  for (int row = 0; row < 3; ++row) {
    std::string line(glyph("│ ", "| "));
    for (const char pip : pips.at(face).substr(3UL * row, 3))
      line += pip == 'o' ? glyph("● ", "o ") : "  ";
    pane.put(row + 1, 0, line.append(glyph("│", "|")));
  }
  pane.put(4, 0, glyph("╰───────╯", "+-------+"));
}

void draw_result(const Pane& pane, const TableClient& client) {
  const TableView& view = client.view();
  pane.put(0, 0, shown_dice(view, client.cannot_afford()), strong);
  const auto last = view.seat ? gambler_at(view, *view.seat).find("last") : std::nullopt;
  const std::string result = last ? (*last)["result"].text() : "";
  if (client.cannot_afford()) {
    pane.put(1, 0, "Not enough credits", {.colour = Colour::red, .bold = true});
  } else if (result == "won" || result == "lost") {
    pane.put(1, 0, "You " + result,
             {.colour = result == "won" ? Colour::green : Colour::red, .bold = true});
  }
}

void draw_mat(const Pane& pane, const TableClient& client) {
  constexpr int die_columns = 10;
  const TableView& view = client.view();
  const std::vector<int> faces = shown_faces(view, client.cannot_afford());
  for (int die = 0; die < 3; ++die) {
    draw_die(pane.part(1, die * die_columns, 5, die_columns), faces.empty() ? 0 : faces.at(die));
  }
  draw_result(pane.part(2, 3 * die_columns + 1, 2, pane.columns), client);

  int row = 7;
  pane.put(row++, 0, "key   bet     pays back    edge  backed by", faint);
  const auto bets = bet_guides(view);
  for (std::size_t i = 0; i < bets.size(); ++i) {
    const BetGuide& bet = bets[i];
    const bool mine = view.seat && has_bet(view, *view.seat, bet.name);
    int column = pane.put(row, 0,
                          fmt::format("{} [{}] {:<8}{:<11}{:>6}  ", bet.number, mine ? 'x' : ' ',
                                      bet.name, bet.pays, bet.edge),
                          {.bold = mine});
    for (const Seat seat : first_seats(view.occupied.size())) {
      if (has_bet(view, seat, bet.name))
        column = pane.put(row, column, token_of(seat), token_style(seat));
    }
    ++row;
    if (i + 1 == bets.size() || bets[i + 1].wins_when != bet.wins_when)
      pane.put(row++, 6, bet.wins_when, faint);
  }
}

void draw_round(const Pane& line, const TableView& view) {
  const auto rounds = view.joined["options"].find("rounds");
  line.put(0, 0,
           fmt::format(" Rounds played: {}{}", view.state["round"].integer(),
                       rounds ? fmt::format(" of {}", rounds->integer()) : ""));
}

std::string credits_of(const TableView& view, Seat seat) {
  const JsonValue gambler = gambler_at(view, seat);
  return fmt::format("{}{} cr", gambler["ready"].boolean() ? "ready " : "",
                     gambler["credits"].integer());
}

std::optional<Action> chuck_action(Key key, const TableView& view) {
  constexpr std::int64_t credits_per_press = 10;
  for (const BetGuide& bet : bet_guides(view)) {
    if (key != static_cast<Key>('0' + bet.number)) continue;
    return Action{view.seat && has_bet(view, *view.seat, bet.name) ? "cancel" : "bet"}.with(
        "bet", bet.name);
  }
  if (key == ' ' || key == key_enter || key == 'r') return Action{"roll"};
  if (key == 'a') return Action{"add_credits"}.with("amount", credits_per_press);
  if (key == 'x') return Action{"clear"};
  return key == 'z' ? std::optional(Action{"reset"}) : std::nullopt;
}

std::string chuck_keys(const TableView::Turn& turn) {
  return std::string("1-9 bet, x clears, Space rolls") +
         (turn.allows("reset") ? ", a adds 10, z resets" : "");
}

}  // namespace

const GamePanes chuck_panes{draw_round, draw_mat, credits_of, chuck_action, chuck_keys};

}  // namespace dicehall::client
