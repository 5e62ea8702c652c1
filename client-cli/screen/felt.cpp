#include "client-cli/screen/felt.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client-cli/table/overview.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

std::string centred(const std::string& text, int columns) {
  return fit(std::string(std::max(0, columns - width_of(text)) / 2, ' ') + text, columns);
}

std::string to_the_right(const std::string& text, int columns) {
  return std::string(std::max(0, columns - width_of(text)), ' ') + text;
}

/// It stays until the next throw, and long enough to be read even if that comes at once.
bool is_banner_up(const TableView& view) {
  constexpr std::chrono::seconds time_to_read{2};
  return view.banner && (view.banner->seq >= view.last_roll.seq ||
                         (view.my_turn() == nullptr &&
                          std::chrono::steady_clock::now() < view.banner->since + time_to_read));
}

std::string selection_text(const TableView& view, const Selection& selection) {
  const auto offers = offers_of(view, view.my_turn(), "places");
  const std::string& action = offers.front().action.name;
  const auto arguments = arguments_of(view, {action});
  const std::string verb =
      std::ranges::find(arguments, argument_of(view, action, "places"), &Parameter::name)->title;
  if (selection.places.empty())
    return fmt::format("Press a die's number to {} it.", ascii_lowercase(verb));
  const std::vector<int> places(selection.places.begin(), selection.places.end());
  const std::string faces = fmt::format("{}", fmt::join(faces_at(view, places), " "));
  std::set<std::optional<int>> worths;
  std::string meant;
  bool may_grow = false;
  for (const Offer& offer : offers) {
    if (!takes_all(offer.value, selection.places)) continue;
    may_grow = true;
    if (offer.value.size() > places.size()) continue;
    if (meant.empty()) meant = offer.action.name;
    if (meant == offer.action.name) worths.insert(offer.points);
  }
  if (!may_grow) return fmt::format("You cannot {} {} like that.", ascii_lowercase(verb), faces);
  if (worths.empty()) return fmt::format("{} {} and more...", verb, faces);
  const auto points = worths.size() == 1 ? *worths.begin() : std::nullopt;
  return fmt::format("{} {}{}", verb, faces, points ? fmt::format(": {} points", *points) : "");
}

std::string cell_text(const SheetRow::Cell& cell) {
  return cell.offer.empty() ? cell.filled + " " : "(" + cell.offer + ")";
}

}  // namespace

void draw_felt(const Pane& pane, const TableView& view, const Selection& selection) {
  const bool shows_cup = view.seat && (view.shaken || !view.lifted.empty());
  std::vector<int> faces = shows_cup ? faces_in_cup(view, *view.seat) : faces_on_show(view);
  if (faces.empty() && !view.shaken && view.lifted.empty()) faces.resize(view.description.dice);
  const std::set<int> pickable = pickable_places(view);
  const bool is_own = view.last_roll.cause && view.last_roll.cause->seat == view.seat;
  std::set<int> raised = !pickable.empty() || is_own ? selection.places : held_places(view);
  for (int place = 0; shows_cup && place < std::ssize(faces); ++place) {
    if (is_marked(view, faces[place])) raised.insert(place);
  }
  const int width = draw_dice(pane, faces, view.last_roll.sides, raised);
  const Pane below = pane.below(die_rows);
  if (pickable.empty() && is_banner_up(view)) {
    const Style style = view.banner->is_loss ? alarming : beckoning;
    below.put(0, 0, centred(view.banner->text, pane.columns - 1), style);
    const std::string& sentence = view.banner->sentence;
    below.put(1, 0, centred(width_of(sentence) < pane.columns ? sentence : "", pane.columns - 1),
              style);
    return;
  }
  for (int place = 0; place < std::ssize(faces) && width != 0; ++place) {
    const std::string key = pickable.contains(place) ? std::to_string(place + 1) : "*";
    if (raised.contains(place)) {
      below.put(0, place * width, centred("[" + key + "]", width - 1), heading_style);
    } else if (pickable.contains(place)) {
      below.put(0, place * width, centred(key, width - 1), faint);
    }
  }
  if (!pickable.empty()) below.put(1, 0, selection_text(view, selection), strong);
}

/// If it is too long, it scrolls to the row that is picked.
Extent draw_sheet(const Pane& pane, const TableView& view, const Selection& selection) {
  const std::vector<SheetRow> rows = sheet_rows(view, selection.places);
  const int picked =
      static_cast<int>(std::ranges::find(rows, selection.row, &SheetRow::name) - rows.begin());
  const int first = selection.row.empty() || std::ssize(rows) < pane.rows
                        ? 0
                        : std::max(0, picked + 3 - pane.rows);
  const Pane body = pane.below(1);
  int column = 0;
  for (int row = -first; const SheetRow& one : rows) {
    const bool is_picked = !one.name.empty() && one.name == selection.row;
    body.put(row++, 0, (is_picked ? ">" : " ") + one.title,
             {.bold = one.name.empty(), .reverse = is_picked});
    column = std::max(column, 1 + width_of(one.title));
  }
  const int share = std::min(16, (pane.columns - column - 2) / static_cast<int>(view.seats.size()));
  for (const Seat seat : view.all_seats()) {
    int width = std::max(4, share);
    for (const SheetRow& one : rows)
      width = std::max(width, width_of(cell_text(one.cells[seat.index])));
    const std::string name = seat == view.seat ? "You" : view.name(seat);
    const std::string heading = width_of(name) + 4 <= width ? name + " " : "";
    const int end = pane.put(0, column + width - 2 - width_of(heading), heading,
                             {.bold = view.turn_of(seat) != nullptr});
    pane.put(0, end, token_of(seat), token_style(seat));
    for (int row = -first; const SheetRow& one : rows) {
      const SheetRow::Cell& cell = one.cells[seat.index];
      const Style style{
          .colour = cell.offer.empty() || cell.offer == "0" ? Colour::plain : Colour::green,
          .bold = one.name.empty(),
          .dim = cell.offer == "0",
          .reverse = seat == view.seat && !cell.offer.empty() && one.name == selection.row};
      body.put(row++, column, to_the_right(cell_text(cell), width), style);
    }
    column += width;
  }
  return {1 + static_cast<int>(rows.size()), column};
}

Extent draw_seat_rows(const Pane& pane, const TableView& view) {
  constexpr int least_for_names = 16;
  constexpr int most_for_names = 28;
  const auto seats = view.all_seats();
  std::vector<std::string> rows(seats.size() + 1);
  for (const SeatColumn& column : seat_columns(view)) {
    int width = std::max(width_of(column.label), column.width);
    for (const std::string& value : column.values) width = std::max(width, width_of(value));
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const std::string& text = i == 0 ? column.label : column.values[i - 1];
      rows[i] += to_the_right(column.width == 0 ? text : fit(text, width), width + 1) + ' ';
    }
  }
  const int names = std::clamp(pane.columns - width_of(rows[0]), least_for_names, most_for_names);
  const int end = names + width_of(rows[0]);
  int row = 0;
  pane.put(row++, names, rows[0], faint);
  for (const Seat seat : seats) {
    if (!view.seats[seat.index] && !view.is_open()) continue;
    draw_seat(pane.part(row, 0, 1, names), view, seat, "");
    if (view.seats[seat.index]) pane.put(row, names, rows[seat.index + 1], strong);
    if (pane.columns - end > 5)
      pane.put(row, end, progress_bar(view, seat, pane.columns - end - 1),
               {.colour = token_style(seat).colour});
    ++row;
  }
  return {row, end - 1};
}

}  // namespace dicehall::client
