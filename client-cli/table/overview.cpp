#include "client-cli/table/overview.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/text.hpp"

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
  std::optional value = in_state ? view.state : view.joined;
  for (std::size_t i = in_state ? 1 : 0; value && i < keys.size(); ++i)
    value = part_of(*value, keys[i]);
  return value;
}

std::optional<JsonValue> wanted_in_view(const TableView& view, std::string_view part) {
  const auto wanted = view.game.json.find("view");
  return wanted ? wanted->find(part) : std::nullopt;
}

std::string outcome_text(const TableView& view) {
  if (!view.outcome) return "Game over.";
  if (!view.outcome->is_decided()) {
    JsonWriter closed;
    closed.begin_message("closed").field("reason", view.outcome->reason).end_object();
    return Narrator(view.narrator).tell(JsonValue::parse(closed.take()));
  }
  std::vector<std::string> names;
  for (const Seat winner : view.outcome->winners) names.push_back(view.name(winner));
  if (view.outcome->is_lost_by_all()) return "Game over: both have lost.";
  if (names.empty()) return "Game over: nobody has won.";
  return fmt::format("Game over: {} {} won{}.", fmt::join(names, " and "),
                     names.size() == 1 ? "has" : "have",
                     view.outcome->reason == "forfeited"   ? " by forfeit"
                     : view.outcome->reason == "timed_out" ? " on time"
                     : view.outcome->reason == "walkover"  ? " by walkover"
                                                           : "");
}

std::string awaited_text(const TableView& view) {
  std::vector<std::string> names;
  for (const Seat seat : first_seats(view.occupied.size())) {
    if (!view.occupied[seat.index]) names.push_back(view.name(seat));
  }
  return fmt::format("Waiting for {} to come{}.", fmt::join(names, " and "),
                     view.come_by ? " within " + time_left_text(*view.come_by) + ", or lose" : "");
}

std::string_view kind_of_game(const TableView& view) {
  return view.fixture ? "tournament game" : "rated game";
}

}  // namespace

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
  const auto path = wanted_in_view(view, "dice");
  if (!path) return view.last_roll;
  const auto dice = value_at(view, path->text());
  return dice ? dice->integers() : std::vector<int>{};
}

std::vector<std::string> table_facts(const TableView& view) {
  std::vector<std::string> facts;
  const auto add = [&](std::string_view label, const std::optional<JsonValue>& value) {
    if (value && !value->is_null()) facts.push_back(printable(label) + ": " + value_text(*value));
  };
  if (!view.game.json.find("view")) {
    for (const auto& [name, value] : view.state.members()) add(name, value);
  } else if (const auto wanted = wanted_in_view(view, "facts")) {
    for (const auto& [path, label] : wanted->members()) add(label.text(), value_at(view, path));
  }
  return facts;
}

std::vector<SeatColumn> seat_columns(const TableView& view) {
  const auto wanted = wanted_in_view(view, "seats");
  if (!wanted) return {};
  std::vector<SeatColumn> columns;
  for (const auto& [path, label] : wanted->members()) {
    SeatColumn& column = columns.emplace_back(SeatColumn{label.text()});
    for (const Seat seat : first_seats(view.occupied.size())) {
      const auto value = value_at(
          view, boost::replace_all_copy(std::string(path), "#", std::to_string(seat.index)));
      column.values.push_back(value ? value_text(*value) : "-");
    }
  }
  return columns;
}

std::string timeout_warning(const TableView& view) {
  const auto* absence = view.seat ? view.absence_of(*view.seat) : nullptr;
  if (absence == nullptr || !absence->loses_at) return "";
  const int left = *absence->loses_at - absence->timeouts;
  return fmt::format(
      "Make a move: {} you this {}.",
      left == 1 ? "one more timeout loses" : fmt::format("{} more timeouts in a row lose", left),
      kind_of_game(view));
}

std::string stakes_text(const TableView& view) {
  if (view.fixture) {
    const bool can_lose = view.is_my_fixture() && !view.is_over();
    return "This is " + view.fixture->text() + (can_lose ? ". Leaving it is a loss." : ".");
  }
  return view.rated && !view.is_over() ? "This game is rated. Leaving it is a loss." : "";
}

std::string closing_text(const TableView& view) {
  if (view.is_open()) return view.closing.text("if nobody comes");
  return view.joined["turn_seconds"].real() == 0 ? view.closing.text() : "";
}

std::string question_before_leaving(const TableView& view) {
  const bool loses = !view.is_over() && (view.is_my_fixture() || (view.rated && view.seat));
  return loses ? fmt::format("Leaving loses this {}. Leave?", kind_of_game(view)) : "";
}

std::string ratings_text(const TableView& view) {
  std::string text;
  for (const JsonValue& rating : view.ratings) {
    const std::int64_t after = rating["after"].integer<int>();
    text += fmt::format("{} is now rated {}", view.name(Seat::read(rating["seat"])), after);
    if (const auto before = rating.find("before"))
      text += fmt::format(" (from {}, {:+})", before->integer(), after - before->integer<int>());
    text += ".\n";
  }
  return text;
}

}  // namespace dicehall::client
