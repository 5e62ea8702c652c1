#include "client-cli/table/overview.hpp"

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client-cli/table/moves.hpp"
#include "common/text/appearance.hpp"
#include "common/text/text.hpp"
#include "protocol/events.hpp"

namespace dicehall::client {
namespace {

std::string outcome_text(const TableView& view) {
  if (!view.outcome) return "Game over.";
  if (view.outcome->unplayed && view.outcome->reason == Ending::abandoned)
    return "The invitation has expired, and no game was played.";
  if (!view.outcome->is_decided())
    return Narrator(view.narrator).tell(JsonValue::of(event::Closed{view.outcome->reason}));
  std::vector<std::string> names;
  for (const Seat winner : view.outcome->winners) names.push_back(view.name(winner));
  if (view.outcome->is_lost_by_all()) return "Game over: both have lost.";
  if (names.empty()) return "Game over: nobody has won.";
  return fmt::format("Game over: {} {} won{}.", fmt::join(names, " and "),
                     names.size() == 1 ? "has" : "have", manner_text(view.outcome->reason));
}

std::string awaited_text(const TableView& view) {
  std::vector<std::string> names;
  for (const Seat seat : view.all_seats()) {
    if (!view.seats[seat.index]) names.push_back(view.name(seat));
  }
  return fmt::format(
      "Waiting for {} to come{}.", fmt::join(names, " and "),
      view.come_by ? " within " + view.clock.left_until(*view.come_by) + ", or lose" : "");
}

/// Such as "1* 3* 4", where a star marks a die that counts, or "? ? ?".
std::string cup_text(const TableView& view, Seat seat) {
  std::vector<std::string> dice;
  for (const int face : faces_in_cup(view, seat))
    dice.push_back(face == 0 ? "?" : std::to_string(face) + (is_marked(view, face) ? "*" : ""));
  return fmt::format("{}", fmt::join(dice, " "));
}

}  // namespace

std::string_view manner_text(Ending reason) {
  if (reason == Ending::forfeited) return " by forfeit";
  if (reason == Ending::timed_out) return " on time";
  return reason == Ending::walkover ? " by walkover" : "";
}

std::string headline(const TableView& view) {
  if (view.is_over()) return outcome_text(view);
  if (view.is_open() && view.fixture) return awaited_text(view);
  if (view.paused) return "Paused.";
  if (view.is_open() && view.free_seats() == 0) return "Waiting for the start.";
  if (view.is_open() || view.waiting.empty()) return "Waiting for players.";
  if (view.my_turn() != nullptr) return "Your turn";
  if (view.waiting.size() > 2) return fmt::format("Waiting for {} players", view.waiting.size());
  std::vector<std::string> names;
  names.reserve(view.waiting.size());
  for (const auto& turn : view.waiting) names.push_back(view.name(turn.seat));
  return fmt::format("Waiting for {}", fmt::join(names, ", "));
}

std::vector<int> faces_in_cup(const TableView& view, Seat seat) {
  std::vector<int> faces;
  if (!view.shaken && seat.index < view.lifted.size()) {
    faces.assign(view.lifted[seat.index].begin(), view.lifted[seat.index].end());
  } else if (view.cup && seat == view.seat) {
    faces.assign(view.cup->begin(), view.cup->end());
  } else if (view.shaken && seat.index < view.shaken->counts.size()) {
    faces.resize(view.shaken->counts[seat.index]);
  }
  std::ranges::sort(faces);
  return faces;
}

bool is_marked(const TableView& view, int face) {
  return std::ranges::count(view.numbers_at(view.looks().marked), face) != 0;
}

std::vector<int> faces_on_show(const TableView& view) {
  const std::vector<int> in_state = view.numbers_at(view.looks().dice);
  // A throw that has ended the turn lies there until the next move.
  const bool is_past = in_state.empty() && (!view.looks().dice || view.last_roll.seq == view.seq);
  return is_past ? view.last_roll.dice : in_state;
}

std::vector<std::string> table_facts(const TableView& view) {
  std::vector<std::string> facts;
  const auto add = [&](std::string_view label, const std::optional<JsonValue>& value) {
    if (value && !value->is_null())
      facts.push_back(std::string(label) + ": " +
                      (value->is_text() ? boost::replace_all_copy(value->text(), "_", " ")
                                        : value_text(*value)));
  };
  if (!view.description.view) {
    for (const auto& [name, value] : view.state.members()) add(name, value);
  } else {
    for (const auto& [path, label] : view.description.view->facts)
      add(label.text(), view.value_at(path));
  }
  if (const auto bid = view.value_at(view.looks().bid))
    facts.push_back(fmt::format("Bid: {} x [{}]",
                                value_text(bid->find_path("count").value_or(JsonValue())),
                                value_text(bid->find_path("face").value_or(JsonValue()))));
  if (!view.numbers_at(view.looks().aside).empty())
    add("Set aside", view.value_at(view.looks().aside));
  return facts;
}

std::vector<SeatColumn> seat_columns(const TableView& view) {
  if (!view.description.view) return {};
  std::vector<SeatColumn> columns;
  for (const auto& [path, label] : view.description.view->seats) {
    SeatColumn& column = columns.emplace_back(SeatColumn{label.text()});
    for (const Seat seat : view.all_seats()) {
      const auto value = view.value_at(path, seat);
      column.values.push_back(value ? value_text(*value) : "-");
    }
  }
  if (!view.shaken && view.lifted.empty()) return columns;
  SeatColumn& cups = columns.emplace_back(
      SeatColumn{"Cup", {}, 3 * std::min<int>(5, static_cast<int>(view.description.dice))});
  for (const Seat seat : view.all_seats()) cups.values.push_back(cup_text(view, seat));
  return columns;
}

std::string progress_bar(const TableView& view, Seat seat, int width) {
  const message::ViewDescription& looks = view.looks();
  const auto target =
      looks.target && looks.target->is_text() ? view.value_at(looks.target->text()) : looks.target;
  const std::vector<int> scores = view.numbers_at(looks.scores);
  if (!target || !target->is_integer() || target->integer() < 1 || seat.index >= scores.size())
    return "";
  const auto pot = view.turn_of(seat) != nullptr ? view.value_at(looks.pot) : std::nullopt;
  const auto length = [&](double points) {
    return static_cast<std::size_t>(std::clamp(points / target->real(), 0.0, 1.0) * width);
  };
  std::string bar(length(scores[seat.index]), '#');
  if (pot && pot->is_integer())
    bar.resize(length(scores[seat.index] + std::max(0.0, pot->real())), '+');
  bar.resize(width, '.');
  return bar;
}

std::vector<SheetRow> sheet_rows(const TableView& view, const std::set<int>& picked) {
  std::vector<SheetRow> rows;
  for (const auto& row : view.looks().rows) rows.push_back({row.row, row.title});
  if (rows.empty()) return {};
  const std::vector<int> totals = view.numbers_at(view.looks().scores);
  if (totals.size() == view.seats.size()) rows.push_back({"", "Total"});
  for (const Seat seat : view.all_seats()) {
    auto offers = offers_of(view, view.turn_of(seat), "row");
    std::erase_if(offers, [&](const Offer& offer) {
      const std::string name = argument_of(view, offer.action.name, "places");
      return !name.empty() && seat == view.seat && !takes_all(offer.action[name], picked);
    });
    std::ranges::stable_sort(offers, std::greater(), &Offer::points);
    for (SheetRow& row : rows) {
      const auto filled =
          row.name.empty()
              ? JsonValue::of(totals[seat.index])
              : view.value_at(view.looks().sheets.value_or("") + ".#." + row.name, seat);
      const auto offer = std::ranges::find(offers, JsonValue::of(row.name), &Offer::value);
      row.cells.push_back({filled ? value_text(*filled) : "-"});
      if (offer != offers.end())
        row.cells.back().offer = offer->points ? std::to_string(*offer->points) : "?";
    }
  }
  return rows;
}

std::string sheet_text(const TableView& view) {
  const std::vector<SheetRow> rows = sheet_rows(view);
  if (rows.empty()) return "";
  std::size_t titles = 0;
  for (const SheetRow& row : rows) titles = std::max(titles, code_points(row.title).size());
  const std::size_t width = std::min<std::size_t>(16, 60 / view.seats.size() - 1);
  std::string text(2 + titles, ' ');
  for (const Seat seat : view.all_seats()) {
    const std::string name = seat == view.seat ? "You" : view.name(seat);
    const std::string head = columns_in(name) <= width ? name : fmt::format("#{}", seat.index + 1);
    text += std::string(width + 1 - columns_in(head), ' ') + head;
  }
  for (const SheetRow& row : rows) {
    text += fmt::format("\n  {:<{}}", row.title, titles);
    for (const SheetRow::Cell& cell : row.cells) text += fmt::format(" {:>{}}", cell.filled, width);
  }
  return text + '\n';
}

std::string facts_text(const TableView& view) {
  const std::vector<int> faces = faces_on_show(view);
  const bool is_past = view.looks().dice && view.numbers_at(view.looks().dice).empty();
  std::string line =
      faces.empty() || is_past ? "" : fmt::format(" Dice: {}.", fmt::join(faces, " "));
  for (const std::string& fact : table_facts(view)) line += ' ' + fact + '.';
  return line.empty() ? "" : ' ' + line + '\n';
}

std::string seats_text(const TableView& view) {
  const auto columns = seat_columns(view);
  std::size_t widest = 0;
  for (const Seat seat : view.all_seats()) {
    if (view.seats[seat.index]) widest = std::max(widest, columns_in(view.name(seat)));
  }
  std::string text;
  for (const Seat seat : view.all_seats()) {
    if (!view.seats[seat.index]) continue;
    text += fmt::format("  {} {}", view.turn_of(seat) != nullptr ? '>' : ' ',
                        columns.empty() ? view.name(seat) : in_columns(view.name(seat), widest));
    if (const std::string bar = progress_bar(view, seat, 20); !bar.empty()) text += "  " + bar;
    for (const SeatColumn& column : columns) {
      const std::string& value = column.values[seat.index];
      if (!value.empty()) text += fmt::format("  {}: {}", column.label, value);
    }
    text += '\n';
  }
  return text;
}

}  // namespace dicehall::client
