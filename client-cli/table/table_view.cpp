#include "client-cli/table/table_view.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "client-cli/session/server_catalog.hpp"
#include "protocol/events.hpp"

namespace dicehall::client {

TableView::TableView(const Catalog& catalog, const message::Joined& joined, PlayerId player)
    : Joined(joined),
      id(table.to_string()),
      description(game_named(catalog, game)),
      viewer(std::move(player)),
      narrator(catalog, json()),
      clock(at),
      closing(joined) {}

void TableView::set_position(const message::Joined& joined) {
  Position::operator=(static_cast<const Position&>(joined));
  status = joined.status;
  if (joined.come_by) come_by = joined.come_by;
  clock = ServerClock(joined.at);
  closing = Closing(joined);
}

void TableView::set_position(const message::Update& update) {
  Position::operator=(static_cast<const Position&>(update));
  status = update.status;
  if (update.at) clock = ServerClock(*update.at);
  closing.follow(update);
}

std::string TableView::follow(const JsonValue& happened) {
  if (const auto started = read_if<event::Started>(happened)) {
    seats.resize(started->seats);
    analysis = seats.size() == 2 &&
               std::ranges::any_of(description.strategies, &GameDescription::Strategy::solved);
  } else if (const auto rolled = read_if<event::Rolled>(happened)) {
    last_roll.assign(rolled->dice.begin(), rolled->dice.end());
  } else if (const auto seated = read_if<event::Seated>(happened)) {
    if (seated->seat.index < seats.size()) seats[seated->seat.index] = *seated;
    if (seated->player == viewer) seat = seated->seat;
    std::erase(away, seated->seat);
  } else if (const auto unseated = read_if<event::Unseated>(happened)) {
    const Seat place = unseated->seat;
    if (!is_open() && !description.drop_in && !unseated->reseated)
      leavers.push_back({{.name = name(place)}, place});
    if (place.index < seats.size()) seats[place.index].reset();
    if (seat == place) seat.reset();
    std::erase(away, place);
  }
  return narrator.tell(happened);
}

bool TableView::is_my_fixture() const {
  return fixture && std::ranges::count(fixture->players, viewer, &message::Person::player) != 0;
}

std::string TableView::fixture_text() const {
  return fmt::format("round {} of {}", fixture->round, fixture->name);
}

std::size_t TableView::free_seats() const {
  return std::ranges::count_if(seats, [](const auto& occupant) { return !occupant; });
}

std::optional<Seat> TableView::seat_of(const PlayerId& player) const {
  for (const Seat one : all_seats()) {
    const auto& occupant = seats[one.index];
    if (occupant && !occupant->is_house() && occupant->player == player) return one;
  }
  return {};
}

const message::Leaver* TableView::leaver_of(Seat other) const {
  const auto found = std::ranges::find(leavers, other, &message::Leaver::seat);
  return found == leavers.end() ? nullptr : &*found;
}

bool TableView::is_away(Seat other) const {
  return std::ranges::count(away, other) != 0;
}

const message::Absence* TableView::absence_of(Seat other) const {
  const auto found = std::ranges::find(absent, other, &message::Absence::seat);
  return found == absent.end() || is_over() ? nullptr : &*found;
}

bool TableView::is_idle(Seat other) const {
  const message::Absence* absence = absence_of(other);
  return absence != nullptr && absence->idle;
}

const message::Turn* TableView::turn_of(Seat other) const {
  const auto found = std::ranges::find(waiting, other, &message::Turn::seat);
  return found == waiting.end() ? nullptr : &*found;
}

std::vector<Parameter> TableView::arguments_of(std::string_view action) const {
  const GameDescription::ActionKind* kind = description.action(action);
  if (kind == nullptr) return {};
  std::vector<Parameter> arguments;
  for (const auto& [key, schema] : kind->arguments) {
    Parameter& argument = arguments.emplace_back(key, schema);
    if (my_turn() == nullptr) continue;
    for (const message::Choices& listed : my_turn()->choices) {
      if (listed.action == action && listed.argument == key) argument.choices = listed.values;
    }
  }
  return arguments;
}

}  // namespace dicehall::client
