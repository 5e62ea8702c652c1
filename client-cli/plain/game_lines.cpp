#include "client-cli/plain/game_lines.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "client-cli/table/game_text.hpp"
#include "client-cli/table/overview.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

std::string facts_line(const TableView& view) {
  const std::vector<int> faces = faces_on_show(view);
  std::string line = faces.empty() ? "" : " Dice: " + dice_text(faces) + '.';
  for (const std::string& fact : table_facts(view)) line += ' ' + fact + '.';
  return line.empty() ? "" : ' ' + line + '\n';
}

std::string seat_lines(const TableView& view) {
  const auto columns = seat_columns(view);
  const auto seats = view.all_seats();
  std::size_t widest = 0;
  for (const Seat seat : seats) {
    if (view.seats[seat.index]) widest = std::max(widest, code_points(view.name(seat)).size());
  }
  std::string text;
  for (const Seat seat : seats) {
    if (!view.seats[seat.index]) continue;
    text += fmt::format("  {} {:<{}}", view.turn_of(seat) != nullptr ? '>' : ' ', view.name(seat),
                        columns.empty() ? 1 : widest);
    for (const SeatColumn& column : columns)
      text += fmt::format("  {}: {}", column.label, column.values[seat.index]);
    text += '\n';
  }
  return text;
}

std::string move_line(const GameDescription::ActionKind& action) {
  return fmt::format("  {:<15} {}\n", usage_of(action), action.description.value_or(action.title));
}

}  // namespace

const GameLines& GameLines::of(const GameDescription& game) {
  static const GameLines plain;
  const auto* own = Own::find(game.name);
  return own != nullptr ? **own : plain;
}

std::string GameLines::layout(const TableView& view) const {
  return rules_text(view.description);
}

std::vector<std::string> GameLines::position(const TableClient& client) const {
  const TableView& view = client.view();
  // The prompt and the last words are the headline otherwise.
  const bool waits = view.my_turn() == nullptr && !view.is_over();
  return {facts_line(view), seat_lines(view), waits ? headline(view) + '\n' : ""};
}

std::string GameLines::hints(const TableView& view, const message::Turn& turn) const {
  std::string text;
  for (const auto& action : view.description.actions) {
    if (turn.allows(action.action) && !action.arguments.empty())
      text += move_line(action) + arguments_text(view, action.action);
  }
  return text;
}

std::string GameLines::moves_help(const TableView& view) const {
  std::string text;
  for (const auto& action : view.description.actions) {
    if (!action.clock_only) text += move_line(action) + arguments_text(view, action.action);
  }
  return text + "  The first letters of a move will do.\n";
}

std::string GameLines::usual_action(const TableView& view, const message::Turn& turn) const {
  return !turn.actions.empty() && view.arguments_of(turn.actions.front()).empty()
             ? turn.actions.front()
             : "";
}

}  // namespace dicehall::client
