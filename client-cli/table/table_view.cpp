#include "client-cli/table/table_view.hpp"

#include <algorithm>

#include "common/text/text.hpp"
#include "server/games/built_in_catalog.hpp"

namespace dicehall::client {

bool TableView::Turn::allows(std::string_view action) const {
  return std::ranges::count(actions, action) != 0;
}

TableView::TableView(const JsonValue& joined_message, std::string viewer)
    : joined(joined_message),
      id(printable(joined["table"].text())),
      game(printable(joined["game"].text())),
      practice(joined["practice"].boolean()),
      player(std::move(viewer)),
      narrator(built_in_catalog(), joined),
      state(joined["state"]) {
  if (const auto flag = joined.find("rated")) rated = flag->boolean();
  if (const auto flag = joined.find("analysis")) has_analysis = flag->boolean();
  if (const auto mine = joined.find("seat")) seat = Seat::read(*mine);
  for (const JsonValue& occupant : joined["seats"].items()) occupied.push_back(!occupant.is_null());
  set_position(joined);
  set_away(joined);
}

void TableView::set_position(const JsonValue& message) {
  seq = message["seq"].integer();
  status = message["status"].text();
  state = message["state"];
  waiting.clear();
  for (const JsonValue& entry : message["waiting"].items()) {
    Turn& turn = waiting.emplace_back(Turn{Seat::read(entry["seat"]), entry["step"].integer()});
    for (const std::string& action : entry["actions"].texts())
      turn.actions.push_back(printable(action));
    if (const auto deadline = entry.find("deadline")) turn.deadline_ms = deadline->integer();
  }
}

void TableView::set_away(const JsonValue& message) {
  away.clear();
  if (const auto seats = message.find("away")) {
    for (const JsonValue& each : seats->items()) away.push_back(Seat::read(each));
  }
}

std::string TableView::follow(const JsonValue& event) {
  const std::string& type = event["type"].text();
  if (type == "started") {
    occupied.resize(event["seats"].integer(1, max_seats));
    has_analysis = occupied.size() == 2;
  } else if (type == "seated" || type == "unseated") {
    const Seat place = Seat::read(event["seat"]);
    if (place.index < occupied.size()) occupied[place.index] = type == "seated";
    std::erase(away, place);
    if (type == "unseated" && seat == place) seat.reset();
    if (type == "seated" && event["player"].text() == player) seat = place;
  }
  return narrator.tell(event);
}

bool TableView::is_away(Seat other) const {
  return std::ranges::count(away, other) != 0;
}

const TableView::Turn* TableView::turn_of(Seat other) const {
  const auto found = std::ranges::find(waiting, other, &Turn::seat);
  return found == waiting.end() ? nullptr : &*found;
}

}  // namespace dicehall::client
