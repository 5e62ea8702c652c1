#include "client-cli/table/overview.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/text.hpp"
#include "protocol/events.hpp"

namespace dicehall::client {
namespace {

std::optional<JsonValue> part_of(const JsonValue& whole, std::string_view key) {
  if (whole.is_object()) return whole.find(key);
  const auto index = parse_integer(key);
  if (!whole.is_array() || !index || *index < 0) return {};
  const auto items = whole.items();
  if (*index >= std::ssize(items) || items[*index].is_null()) return {};
  return items[*index];
}

/// Follows a path such as "state.scores.0".
std::optional<JsonValue> value_at(const TableView& view, std::string_view path) {
  const bool in_state = path.substr(0, path.find('.')) == "state";
  const auto keys = split(path, ".");
  std::optional value = in_state ? static_cast<const JsonValue&>(view.state) : view.json();
  for (std::size_t i = in_state ? 1 : 0; value && i < keys.size(); ++i)
    value = part_of(*value, keys[i]);
  return value;
}

std::string outcome_text(const TableView& view) {
  if (!view.outcome) return "Game over.";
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

}  // namespace

std::string_view manner_text(Ending reason) {
  if (reason == Ending::forfeited) return " by forfeit";
  if (reason == Ending::timed_out) return " on time";
  return reason == Ending::walkover ? " by walkover" : "";
}

std::string headline(const TableView& view) {
  if (view.is_over()) return outcome_text(view);
  if (view.is_open() && view.fixture) return awaited_text(view);
  if (view.is_open() || view.waiting.empty()) return "Waiting for players.";
  if (view.my_turn() != nullptr) return "Your turn";
  std::vector<std::string> names;
  names.reserve(view.waiting.size());
  for (const auto& turn : view.waiting) names.push_back(view.name(turn.seat));
  return fmt::format("Waiting for {}", fmt::join(names, ", "));
}

std::vector<int> faces_on_show(const TableView& view) {
  const auto& wanted = view.description.view;
  if (!wanted || !wanted->dice) return view.last_roll;
  const auto dice = value_at(view, *wanted->dice);
  return dice ? dice->integers() : std::vector<int>{};
}

std::vector<std::string> table_facts(const TableView& view) {
  std::vector<std::string> facts;
  const auto add = [&](std::string_view label, const std::optional<JsonValue>& value) {
    if (value && !value->is_null()) facts.push_back(std::string(label) + ": " + value_text(*value));
  };
  if (!view.description.view) {
    for (const auto& [name, value] : view.state.members()) add(name, value);
  } else {
    for (const auto& [path, label] : view.description.view->facts)
      add(label.text(), value_at(view, path));
  }
  return facts;
}

std::vector<SeatColumn> seat_columns(const TableView& view) {
  if (!view.description.view) return {};
  std::vector<SeatColumn> columns;
  for (const auto& [path, label] : view.description.view->seats) {
    SeatColumn& column = columns.emplace_back(SeatColumn{label.text()});
    for (const Seat seat : view.all_seats()) {
      const auto value = value_at(
          view, boost::replace_all_copy(std::string(path), "#", std::to_string(seat.index)));
      column.values.push_back(value ? value_text(*value) : "-");
    }
  }
  return columns;
}

std::string ratings_text(const TableView& view) {
  if (!view.ratings) return "";
  std::string text;
  for (const auto& [seat, before, after] : *view.ratings) {
    text += fmt::format("{} is now rated {}", view.name(seat), after);
    if (before) text += fmt::format(" (from {}, {:+})", *before, std::int64_t{after} - *before);
    text += ".\n";
  }
  return text;
}

}  // namespace dicehall::client
