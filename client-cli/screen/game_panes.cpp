#include "client-cli/screen/game_panes.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client-cli/table/moves.hpp"
#include "client-cli/table/overview.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

struct Control {
  char key;
  const GameDescription::ActionKind* action;
};

/// An action keeps its key for the whole game: its initial, in capitals if need be, or any free
/// one.
std::vector<Control> controls_of(const GameDescription& game) {
  std::string taken = "ciIlLmnNoPqRsvw";  // By the table's screen.
  std::vector<Control> controls;
  for (const auto& action : game.actions) {
    if (action.clock_only) continue;
    const std::string title = ascii_lowercase(action.title);
    const std::string wishes =
        fmt::format("{}{:c}{}abdefghjkprtuxyzABCDEFGHIJKMNOPQRSTUVWXYZ", title.substr(0, 1),
                    static_cast<char>(std::toupper(static_cast<unsigned char>(title[0]))), title);
    const auto key = std::ranges::find_if(wishes, [&](char wish) {
      return wish > ' ' && wish <= 'z' && std::isalpha(wish) != 0 &&
             taken.find(wish) == std::string::npos;
    });
    if (key == wishes.end()) break;
    taken += *key;
    controls.push_back({*key, &action});
  }
  return controls;
}

std::vector<Control> legal_controls(const TableView& view) {
  const message::Turn* turn = view.my_turn();
  auto controls = controls_of(view.description);
  std::erase_if(controls, [&](const Control& control) {
    return turn == nullptr || !turn->allows(control.action->action);
  });
  return controls;
}

/// With what the move is worth, as far as it has been picked.
std::string control_label(const Control& control, const TableView& view,
                          const Selection& selection) {
  const Action begun = selection.begin(control.action->action, view);
  if (begun.arguments.size() < control.action->arguments.size())
    return control.action->title + "...";
  const auto moves = moves_like(view, begun);
  const bool has_worth = !moves.empty() && moves[0].points && begun.name != "roll";
  return control.action->title + (has_worth ? fmt::format(" {}", *moves[0].points) : "");
}

bool takes_a_row(const Control& control, const TableView& view) {
  return !argument_of(view, control.action->action, "row").empty();
}

/// Gives the rows that they need.
int draw_controls(const Pane& pane, const TableView& view, const Selection& selection) {
  const auto controls = legal_controls(view);
  if (std::ssize(controls) > pane.rows) {
    std::vector<std::string> items;
    items.reserve(controls.size());
    for (const Control& control : controls)
      items.push_back(fmt::format("{} {}", control.key, control_label(control, view, selection)));
    return draw_text(pane, side_by_side(items, pane.columns));
  }
  int row = 0;
  int rows_to_spare = pane.rows - static_cast<int>(controls.size());
  for (const Control& control : controls) {
    int column =
        pane.put(row, 0, fmt::format(" {} ", control.key), {.bold = true, .reverse = true});
    column = pane.put(row, column + 1, control_label(control, view, selection), strong) + 2;
    const Pane beside = pane.part(row, column, pane.rows, pane.columns);
    const std::string help = control.action->description.value_or("");
    const int more = std::max(0, static_cast<int>(rows_of(help, beside.columns).size()) - 1);
    // The help has those that do not fit.
    if (more <= rows_to_spare) draw_text(beside, help, faint);
    row += 1 + (more <= rows_to_spare ? more : 0);
    if (more <= rows_to_spare) rows_to_spare -= more;
  }
  return row;
}

}  // namespace

const GamePanes& GamePanes::of(const GameDescription& game) {
  static const GamePanes plain;
  const auto* own = Own::find(game.name);
  return own != nullptr ? **own : plain;
}

void GamePanes::draw_indicator(const Pane& line, const TableView& view) const {
  const std::string facts = side_by_side(table_facts(view), 1000);
  if (!view.looks().rows.empty())
    line.put(0, 1, width_of(facts) < line.columns ? facts : "v shows the whole table");
}

void GamePanes::draw_plain_table(const Pane& pane, const TableView& view,
                                 const Selection& selection) {
  const bool has_sheet = !view.looks().rows.empty();
  const Colour colour = view.my_turn() != nullptr ? Colour::green : Colour::plain;
  int row = has_sheet ? 0 : draw_text(pane, headline(view), {.colour = colour, .bold = true});
  draw_felt(pane.below(row), view, selection);
  row += felt_rows;
  if (!has_sheet) row += draw_text(pane.below(row), side_by_side(table_facts(view), pane.columns));
  const Extent extent = has_sheet ? draw_sheet(pane.below(row), view, selection)
                                  : draw_seat_rows(pane.below(row), view);
  row += extent.rows;
  if (!has_sheet || row + 3 <= pane.rows) {
    row += row + 3 <= pane.rows ? 1 : 0;
    row += draw_controls(pane.below(row), view, selection);
  }
  if (row > pane.rows || extent.columns > pane.columns)
    pane.put(pane.rows - 1, 0, fit("There is more: v shows the whole table.", pane.columns),
             heading_style);
}

std::string GamePanes::standing(const TableView& view, Seat seat) const {
  if (const auto scores = view.numbers_at(view.looks().scores); seat.index < scores.size())
    return fmt::format("{:>3}", scores[seat.index]);
  const auto all = seat_columns(view);
  return all.empty() ? "" : fmt::format("{:>3}", printable(all.front().values[seat.index], 8));
}

std::optional<Action> GamePanes::action_for(Key key, const TableView& view) const {
  for (const Control& control : legal_controls(view)) {
    if ((key == ' ' || key == key_enter) && !takes_a_row(control, view))
      return Action{control.action->action};
  }
  for (const Control& control : controls_of(view.description)) {
    if (key == static_cast<Key>(control.key)) return Action{control.action->action};
  }
  return {};
}

std::string GamePanes::scene(const TableView& view) const {
  return view.my_turn() == nullptr ? "" : std::to_string(view.my_turn()->step);
}

std::string GamePanes::keys_guide(const TableView& view) const {
  std::string text;
  for (const Control& control : controls_of(view.description))
    text += fmt::format("{}: {}. {}\n", control.key, control.action->title,
                        control.action->description.value_or(""));
  if (!view.looks().rows.empty()) text += "Up and Down choose a row, and Enter fills it. ";
  return text + "Space makes the first legal move.";
}

std::string GamePanes::keys_help(const TableView& view, const message::Turn& /*turn*/) const {
  std::vector<std::string> keys;
  for (const Control& control : legal_controls(view)) {
    keys.push_back(takes_a_row(control, view)
                       ? control.action->title + " (Up or Down, then Enter)"
                       : fmt::format("{} ({}{})", control.action->title, control.key,
                                     keys.empty() ? " or Space" : ""));
  }
  return fmt::format("{}", fmt::join(keys, ", "));
}

}  // namespace dicehall::client
