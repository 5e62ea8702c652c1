#include <algorithm>

#include <fmt/format.h>

#include "client-cli/games/chuck/mat.hpp"
#include "client-cli/screen/game_panes.hpp"

namespace dicehall::client::chuck {
namespace {

JsonValue gambler_at(const TableView& view, Seat seat) {
  return view.state["seats"].items().at(seat.index);
}

bool has_bet(const TableView& view, Seat seat, const std::string& bet) {
  const JsonValue gambler = gambler_at(view, seat);
  return !gambler.is_null() && std::ranges::count(gambler["bets"].texts(), bet) != 0;
}

void draw_result(const Pane& pane, const TableClient& client) {
  const TableView& view = client.view();
  pane.put(0, 0, shown_dice(client), strong);
  const auto result = latest_result(view);
  if (cannot_afford(client)) {
    pane.put(1, 0, "Not enough credits", {.colour = Colour::red, .bold = true});
  } else if (result) {
    const bool is_a_loss = result->net.empty() ? !result->won : result->net.starts_with('-');
    pane.put(
        1, 0,
        result->net.empty() ? (result->won ? "A bet won" : "No bet won") : "Net " + result->net,
        {.colour = is_a_loss ? Colour::red : Colour::green, .bold = true});
    if (!result->paid.empty()) draw_text(pane.below(2), "Won: " + result->paid);
  }
}

class Panes final : public GamePanes {
  void draw_table(const Pane& pane, const TableClient& client) const override {
    const TableView& view = client.view();
    const std::vector<int> faces = shown_faces(client);
    draw_dice(pane.below(1), faces.empty() ? std::vector{0, 0, 0} : faces);
    draw_result(pane.part(1, 3 * die_columns + 1, 6, pane.columns), client);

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
      for (const Seat seat : view.all_seats()) {
        if (has_bet(view, seat, bet.name))
          column = pane.put(row, column, token_of(seat), token_style(seat));
      }
      ++row;
      if (i + 1 == bets.size() || bets[i + 1].wins_when != bet.wins_when)
        pane.put(row++, 6, bet.wins_when, faint);
    }
  }

  bool draws_seats() const override { return false; }

  void draw_indicator(const Pane& line, const TableView& view) const override {
    const auto rounds = view.options.find("rounds");
    line.put(0, 0,
             fmt::format(" Rounds played: {}{}{}", view.state["round"].integer(),
                         rounds ? fmt::format(" of {}", rounds->integer()) : "",
                         viewer_is(view, "too_late") ? "  Too late to win" : ""));
  }

  std::string standing(const TableView& view, Seat seat) const override {
    const JsonValue gambler = gambler_at(view, seat);
    return fmt::format("{}{} cr", gambler["ready"].boolean() ? "ready " : "",
                       gambler["credits"].integer());
  }

  std::optional<Action> action_for(Key key, const TableView& view) const override {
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

  /// Bets may be pressed faster than they are answered, but never into the next round.
  std::string scene(const TableView& view) const override {
    return view.my_turn() == nullptr ? "" : view.state["round"].dump();
  }

  std::string question_before(const Action& action, const TableView& view) const override {
    const bool resets = action.name == "reset" && view.my_turn()->allows("reset");
    return resets ? "Give up your credits and bets, and start afresh?" : "";
  }

  std::string keys_guide(const TableView& /*view*/) const override {
    return "1 to 9 place a bet or take it back, x clears them all, and Space or r rolls. Where "
           "the table has top-ups, a adds 10 credits and z starts afresh.";
  }

  std::string keys_help(const TableView& view, const message::Turn& turn) const override {
    if (is_broke(view)) {
      return turn.allows("reset") ? "no credits left. a adds 10, z resets"
                                  : "no credits left. x clears, Space rolls without bets";
    }
    return std::string("1-9 bet, x clears, Space rolls") +
           (turn.allows("reset") ? ", a adds 10, z resets" : "");
  }
};

const GamePanes::Own panes("chuck", std::make_unique<Panes>());

}  // namespace

}  // namespace dicehall::client::chuck
