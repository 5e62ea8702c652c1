#include "client-cli/screen/game_panes.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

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
  std::string taken = "bcilLmnoqsw";  // By the table's screen.
  std::vector<Control> controls;
  for (const auto& action : game.actions) {
    if (action.clock_only) continue;
    const std::string title = ascii_lowercase(action.title);
    const std::string wishes = fmt::format(
        "{}{:c}{}123456789abdefghjkprtuvwxyzABCDEFGHIJKMNOPQRSTUVWXYZ", title.substr(0, 1),
        static_cast<char>(std::toupper(static_cast<unsigned char>(title[0]))), title);
    const auto key = std::ranges::find_if(wishes, [&](char wish) {
      return wish > ' ' && wish <= 'z' && std::isalnum(wish) != 0 &&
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

std::string control_label(const Control& control) {
  return control.action->title + (control.action->arguments.empty() ? "" : "...");
}

int draw_seat_rows(const Pane& pane, const TableView& view) {
  constexpr int least_for_names = 16;
  constexpr int most_for_names = 28;
  const auto seats = view.all_seats();
  std::vector<std::string> rows(seats.size() + 1);
  for (const SeatColumn& column : seat_columns(view)) {
    int width = width_of(column.label);
    for (const std::string& value : column.values) width = std::max(width, width_of(value));
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const std::string& cell = i == 0 ? column.label : column.values[i - 1];
      rows[i] += std::string(width + 1 - width_of(cell), ' ') + cell + ' ';
    }
  }
  const int names = std::clamp(pane.columns - width_of(rows[0]), least_for_names, most_for_names);
  int row = 0;
  pane.put(row++, names, rows[0], faint);
  for (const Seat seat : seats) {
    if (!view.seats[seat.index] && !view.is_open()) continue;
    draw_seat(pane.part(row, 0, 1, names), view, seat, "");
    if (view.seats[seat.index]) pane.put(row, names, rows[seat.index + 1], strong);
    ++row;
  }
  return row;
}

void draw_controls(const Pane& pane, const std::vector<Control>& controls) {
  if (std::ssize(controls) > pane.rows) {
    std::vector<std::string> items;
    items.reserve(controls.size());
    for (const Control& control : controls)
      items.push_back(fmt::format("{} {}", control.key, control_label(control)));
    draw_text(pane, side_by_side(items, pane.columns));
    return;
  }
  int row = 0;
  int rows_to_spare = pane.rows - static_cast<int>(controls.size());
  for (const Control& control : controls) {
    int column =
        pane.put(row, 0, fmt::format(" {} ", control.key), {.bold = true, .reverse = true});
    column = pane.put(row, column + 1, control_label(control), strong) + 2;
    const Pane beside = pane.part(row, column, 1 + rows_to_spare, pane.columns);
    const int more = std::clamp(
        draw_text(beside, control.action->description.value_or(""), faint) - 1, 0, rows_to_spare);
    rows_to_spare -= more;
    row += 1 + more;
  }
}

}  // namespace

const GamePanes& GamePanes::of(const GameDescription& game) {
  static const GamePanes plain;
  const auto* own = Own::find(game.name);
  return own != nullptr ? **own : plain;
}

void GamePanes::draw_table(const Pane& pane, const TableClient& client) const {
  const TableView& view = client.view();
  const Colour colour = view.my_turn() != nullptr ? Colour::green : Colour::plain;
  pane.put(1, 0, headline(view), {.colour = colour, .bold = true});
  const std::vector<int> faces = faces_on_show(view);
  draw_dice(pane.below(2), faces.empty() ? std::vector{0} : faces);
  int row = 2 + die_rows;
  row += draw_text(pane.below(row), side_by_side(table_facts(view), pane.columns));
  row += draw_seat_rows(pane.below(row), view) + 1;
  draw_controls(pane.below(row), legal_controls(view));
}

std::string GamePanes::standing(const TableView& view, Seat seat) const {
  const auto all = seat_columns(view);
  return all.empty() ? "" : fmt::format("{:>3}", printable(all.front().values[seat.index], 8));
}

std::optional<Action> GamePanes::action_for(Key key, const TableView& view) const {
  const auto legal = legal_controls(view);
  if ((key == ' ' || key == key_enter) && !legal.empty())
    return Action{legal.front().action->action};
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
    text += fmt::format("{}: {}. ", control.key, control.action->title);
  return text + "Space makes the first legal move.";
}

std::string GamePanes::keys_help(const TableView& view, const message::Turn& /*turn*/) const {
  std::vector<std::string> keys;
  for (const Control& control : legal_controls(view)) {
    keys.push_back(fmt::format("{} ({}{})", control.action->title, control.key,
                               keys.empty() ? " or Space" : ""));
  }
  return fmt::format("{}", fmt::join(keys, ", "));
}

}  // namespace dicehall::client
