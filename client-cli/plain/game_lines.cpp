#include "client-cli/plain/game_lines.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "client-cli/table/game_text.hpp"
#include "client-cli/table/moves.hpp"
#include "client-cli/table/overview.hpp"

namespace dicehall::client {
namespace {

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
  // A sheet is long, so a player gets it only when it is of use.
  const bool has_sheet = !view.looks().rows.empty();
  const std::string standing = !has_sheet           ? seats_text(view)
                               : waits && view.seat ? ""
                                                    : sheet_text(view);
  return {has_sheet ? standing : "", facts_text(view), has_sheet ? "" : standing,
          waits ? headline(view) + '\n' : ""};
}

std::string GameLines::hints(const TableView& view, const message::Turn& turn) const {
  std::string text;
  for (const auto& action : view.description.actions) {
    if (turn.allows(action.action) && !action.arguments.empty() &&
        moves_like(view, {action.action}).size() != 1)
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
  if (turn.actions.empty()) return "";
  const std::string& first = turn.actions.front();
  const std::size_t arguments = arguments_of(view, {first}).size();
  const std::string places = argument_of(view, first, "places");
  if (arguments != 1 || places.empty()) return arguments == 0 ? first : "";
  const std::set<int> held = own_held_places(view);
  return moves_like(view, Action{first}.with(places, std::vector(held.begin(), held.end()))).empty()
             ? ""
             : first;
}

}  // namespace dicehall::client
