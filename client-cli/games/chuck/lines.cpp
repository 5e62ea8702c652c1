#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client-cli/games/chuck/mat.hpp"
#include "client-cli/plain/game_lines.hpp"
#include "common/text/text.hpp"

namespace dicehall::client::chuck {
namespace {

std::string result_line(const TableView& view) {
  const auto result = latest_result(view);
  if (!result || result->net.empty()) return "";
  return fmt::format("  Round {}: net {}{}.\n", view.state["round"].integer(), result->net,
                     result->paid.empty() ? "" : "; won: " + result->paid);
}

std::string advice_line(const TableView& view) {
  if (!is_broke(view) || view.my_turn() == nullptr) return "";
  return view.my_turn()->allows("reset") ? "  You have no credits left: `add 10` or `reset`.\n"
                                         : "  You have no credits left, and there are no top-ups: "
                                           "`clear` any bets, and `roll`.\n";
}

class Lines final : public GameLines {
  std::string layout(const TableView& view) const override {
    std::string text =
        fmt::format("  {:<9}{:<34}{:<11}{}\n", "bet", "wins when", "pays back", "house edge");
    for (const BetGuide& bet : bet_guides(view)) {
      text += fmt::format("  {} {:<7}{:<34}{:<11}{}\n", bet.number, bet.name, bet.wins_when,
                          bet.pays, bet.edge);
    }
    return text;
  }

  std::vector<std::string> position(const TableClient& client) const override {
    const TableView& view = client.view();
    const auto seats = view.state["seats"].items(max_seats);
    std::string text = "  Dice: " + shown_dice(client) + ".";
    for (const Seat seat : first_seats(seats.size())) {
      const JsonValue& gambler = seats[seat.index];
      if (gambler.is_null()) continue;
      text += fmt::format(" {}: {} credits", view.name(seat), gambler["credits"].integer());
      const auto bets = gambler["bets"].texts();
      if (!bets.empty()) text += fmt::format(", on {}", fmt::join(bets, " "));
      text += '.';
    }
    return {text + "\n", result_line(view), advice_line(view),
            viewer_is(view, "too_late") ? "  You sat down too late to win this game.\n" : ""};
  }

  std::string hints(const TableView& /*view*/, const message::Turn& /*turn*/) const override {
    return "";
  }

  std::string moves_help(const TableView& /*view*/) const override {
    return "  bet BET...      one credit on each; by name or number, or just the number\n"
           "  cancel BET...   take bets back; `clear` takes all\n"
           "  roll, r, Enter  lock your bets; the dice fall when all are ready\n"
           "  add N           add credits; `reset` starts afresh\n";
  }

  std::string usual_action(const TableView& /*view*/,
                           const message::Turn& /*turn*/) const override {
    return "roll";
  }

  /// "bet 1 small" is two commands, since each bet is an action.
  std::vector<TypedCommand> spell_out(const TypedCommand& move) const override {
    static const std::map<std::string, std::string> short_forms{
        {"r", "roll"}, {"b", "bet"}, {"c", "cancel"}, {"add", "add_credits"}};
    if (move.verb == "bets") return {{"/board"}};
    if (parse_integer(move.verb)) return spell_out({"bet", move.verb + ' ' + move.rest});
    const std::string verb =
        short_forms.contains(move.verb) ? short_forms.at(move.verb) : move.verb;
    std::vector<TypedCommand> commands;
    if (verb == "bet" || verb == "cancel") {
      for (const std::string& bet : move.words()) commands.push_back({verb, bet});
    }
    if (commands.empty()) commands.push_back({verb, move.rest});
    return commands;
  }

  /// The server judges a bet, by its name or by its number.
  Action action_for(const TypedCommand& move, const TableView& view) const override {
    const auto words = move.words();
    if ((move.verb != "bet" && move.verb != "cancel") || words.empty())
      return typed_action(move, view);
    const auto number = parse_integer(words.front());
    const Action action{move.verb};
    return number ? action.with("bet", *number) : action.with("bet", words.front());
  }
};

const GameLines::Own lines("chuck", std::make_unique<Lines>());

}  // namespace

}  // namespace dicehall::client::chuck
