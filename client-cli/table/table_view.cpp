#include "client-cli/table/table_view.hpp"

#include <algorithm>

#include "client-cli/session/server_catalog.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

std::vector<TableView::Absence> absences_in(const JsonValue& message) {
  std::vector<TableView::Absence> all;
  const auto listed = message.find("absent");
  if (!listed) return all;
  for (const JsonValue& entry : listed->items(max_seats)) {
    all.push_back(
        {Seat::read(entry["seat"]), entry["timeouts"].integer<int>(0), entry["idle"].boolean()});
    if (const auto limit = entry.find("loses_at")) all.back().loses_at = limit->integer<int>(0);
  }
  return all;
}

std::string unless_the_house(const JsonValue& occupant) {
  return occupant.find("strategy") ? "" : occupant["player"].text();
}

}  // namespace

bool TableView::Turn::allows(std::string_view action) const {
  return std::ranges::count(actions, action) != 0;
}

std::optional<TableView::Outcome> TableView::Outcome::of(const JsonValue& message) {
  const auto given = message.find("outcome");
  if (!given) return {};
  Outcome read{.reason = printable((*given)["reason"].text())};
  for (const JsonValue& winner : (*given)["winners"].items(max_seats))
    read.winners.push_back(Seat::read(winner));
  return read;
}

TableView::TableView(const Catalog& catalog, const JsonValue& joined_message, std::string viewer)
    : joined(joined_message),
      id(printable(joined["table"].text())),
      game(game_named(catalog, printable(joined["game"].text()))),
      practice(joined["practice"].boolean()),
      rated(joined["rated"].boolean()),
      has_analysis(joined["analysis"].boolean()),
      player(std::move(viewer)),
      narrator(catalog, joined),
      state(joined["state"]) {
  if (const auto given = joined.find("fixture")) fixture.emplace(*given);
  if (const auto mine = joined.find("seat")) seat = Seat::read(*mine);
  for (const JsonValue& occupant : joined["seats"].items(max_seats)) {
    if (!occupant.is_null()) players.at(occupied.size()) = unless_the_house(occupant);
    occupied.push_back(!occupant.is_null());
  }
  if (const auto gone = joined.find("leavers")) {
    for (const JsonValue& leaver : gone->items())
      leavers[Seat::read(leaver["seat"]).index] = printable(leaver["name"].text());
  }
  set_position(joined);
  set_away(joined);
  set_ratings(joined);
}

void TableView::set_position(const JsonValue& message) {
  seq = message["seq"].integer();
  status = message["status"].text();
  state = message["state"];
  outcome = Outcome::of(message);
  closing.follow(message);
  absent = absences_in(message);
  if (const auto deadline = time_to_come(message)) come_by = deadline;
  waiting.clear();
  for (const JsonValue& entry : message["waiting"].items()) {
    Turn& turn = waiting.emplace_back(Turn{Seat::read(entry["seat"]), entry["step"].integer()});
    for (const std::string& action : entry["actions"].texts())
      turn.actions.push_back(printable(action));
    if (const auto choices = entry.find("choices")) turn.choices = choices->items();
    if (const auto deadline = entry.find("deadline"))
      turn.deadline = local_deadline(*deadline, message["at"]);
  }
}

void TableView::set_away(const JsonValue& message) {
  absent = absences_in(message);
  away.clear();
  for (const JsonValue& each : message["away"].items()) away.push_back(Seat::read(each));
}

void TableView::set_ratings(const JsonValue& message) {
  if (const auto given = message.find("ratings")) ratings = given->items(max_seats);
}

std::string TableView::follow(const JsonValue& event) {
  const std::string& type = event["type"].text();
  if (type == "started") {
    occupied.resize(event["seats"].integer(1, max_seats));
    has_analysis = occupied.size() == 2 &&
                   std::ranges::any_of(game.strategies, &GameDescription::Strategy::solved);
  } else if (type == "rolled") {
    last_roll = event["dice"].integers();
  } else if (type == "seated" || type == "unseated") {
    const Seat place = Seat::read(event["seat"]);
    if (place.index < occupied.size()) occupied[place.index] = type == "seated";
    players.at(place.index) = type == "seated" ? unless_the_house(event) : "";
    std::erase(away, place);
    if (type == "unseated" && !is_open() && !game.drop_in && !event.find("reseated"))
      leavers[place.index] = name(place);
    if (type == "unseated" && seat == place) seat.reset();
    if (type == "seated" && event["player"].text() == player) seat = place;
  }
  return narrator.tell(event);
}

bool TableView::is_my_fixture() const {
  return fixture && std::ranges::count(fixture->players, player) != 0;
}

bool TableView::is_away(Seat other) const {
  return std::ranges::count(away, other) != 0;
}

const TableView::Absence* TableView::absence_of(Seat other) const {
  const auto found = std::ranges::find(absent, other, &Absence::seat);
  return found == absent.end() || is_over() ? nullptr : &*found;
}

bool TableView::is_idle(Seat other) const {
  const Absence* absence = absence_of(other);
  return absence != nullptr && absence->idle;
}

std::vector<Parameter> TableView::arguments_of(std::string_view action) const {
  const GameDescription::ActionKind* kind = game.action(action);
  const Turn* turn = my_turn();
  if (kind == nullptr) return {};
  std::vector<Parameter> arguments;
  for (const auto& [key, schema] : kind->arguments) {
    Parameter& argument = arguments.emplace_back(key, schema);
    if (turn == nullptr) continue;
    for (const JsonValue& listed : turn->choices) {
      if (listed["action"].text() != action || listed["argument"].text() != key) continue;
      argument.choices.emplace();
      for (const JsonValue& choice : listed["values"].items()) {
        const auto label = choice.find("label");
        argument.choices->push_back({choice["value"], label ? printable(label->text()) : ""});
      }
    }
  }
  return arguments;
}

const TableView::Turn* TableView::turn_of(Seat other) const {
  const auto found = std::ranges::find(waiting, other, &Turn::seat);
  return found == waiting.end() ? nullptr : &*found;
}

}  // namespace dicehall::client
