#include "client-cli/table/table_view.hpp"

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "client-cli/session/reading.hpp"
#include "client-cli/session/server_catalog.hpp"
#include "protocol/events.hpp"

namespace dicehall::client {

TableView::TableView(const Catalog& catalog, const message::Joined& joined, PlayerId player)
    : Joined(joined),
      id(table.to_string()),
      description(joined.description ? GameDescription(json()["description"])
                                     : game_named(catalog, game)),
      viewer(std::move(player)),
      narrator(catalog, &description, json()),
      clock(at),
      closing(joined) {}

void TableView::set_position(const message::Joined& joined) {
  Position::operator=(static_cast<const Position&>(joined));
  status = joined.status;
  host = joined.host;
  evening = joined.evening;
  if (joined.come_by) come_by = joined.come_by;
  clock = ServerClock(joined.at);
  closing = Closing(joined);
}

void TableView::set_position(const message::Update& update) {
  Position::operator=(static_cast<const Position&>(update));
  status = update.status;
  if (update.at) clock = ServerClock(*update.at);
  closing.follow(update);
  note_throw(update);
}

void TableView::note_throw(const message::Update& update) {
  for (const JsonValue& happened : update.events) {
    if (const auto rolled = read_if<event::Rolled>(happened)) {
      last_roll = {update.seq,
                   {rolled->dice.begin(), rolled->dice.end()},
                   static_cast<int>(rolled->sides.value_or(die_faces)),
                   update.cause};
      lifted.clear();
    }
    if (const auto cups = read_if<event::Lifted>(happened)) lifted = cups->dice;
  }
}

std::string TableView::follow(const JsonValue& happened) {
  if (const auto started = read_if<event::Started>(happened)) {
    seats.resize(started->seats);
    analysis = seats.size() == 2 &&
               std::ranges::any_of(description.strategies, &GameDescription::Strategy::solved);
  } else if (const auto seated = read_if<event::Seated>(happened)) {
    if (seated->seat.index < seats.size()) seats[seated->seat.index] = *seated;
    // One who came to watch is told no cup, and so stays a spectator.
    if (seated->player == viewer && seated->seat.index < seats.size() &&
        (json().find("seat") || !description.cups))
      seat = seated->seat;
    std::erase(away, seated->seat);
  } else if (const auto unseated = read_if<event::Unseated>(happened)) {
    const Seat place = unseated->seat;
    if (!is_open() && !description.drop_in && !unseated->reseated)
      leavers.push_back({{.name = name(place)}, place});
    if (place.index < seats.size()) seats[place.index].reset();
    if (place.index < reserved.size()) reserved[place.index].reset();
    if (seat == place) seat.reset();
    std::erase(away, place);
  } else if (const auto released = read_if<event::Released>(happened)) {
    if (released->seat.index < reserved.size()) reserved[released->seat.index].reset();
  } else if (const auto cups = read_if<event::Shaken>(happened)) {
    shaken = {cups->counts};
    banner.reset();
    cup.reset();
  } else if (is<event::Lifted>(happened)) {
    shaken.reset();
    cup.reset();
  }
  std::string sentence = narrator.tell(happened);
  if (const auto large = narrator.banner_of(happened))
    banner = {*large, sentence, seq, std::chrono::steady_clock::now()};
  return sentence;
}

bool TableView::is_my_fixture() const {
  return fixture && std::ranges::count(fixture->players, viewer, &message::Person::player) != 0;
}

std::string TableView::fixture_text() const {
  if (fixture->system == PairingSystem::round_robin) return "a game of " + fixture->name;
  return fmt::format("round {} of {}", fixture->round, fixture->name);
}

std::size_t TableView::free_seats() const {
  return std::ranges::count_if(seats, [](const auto& occupant) { return !occupant; });
}

bool TableView::has_company() const {
  return std::ranges::any_of(
      seats, [&](const auto& one) { return one && !one->bot && one->player != viewer; });
}

std::optional<message::Person> TableView::awaited_at(Seat other) const {
  if (!is_open() || other.index >= std::min(reserved.size(), seats.size()) || seats[other.index] ||
      !reserved[other.index])
    return {};
  message::Person person{*reserved[other.index], "Someone"};
  for (const message::Tally& tally :
       evening ? evening->scores : std::span<const message::Tally>()) {
    if (tally.player == person.player) person.name = tally.name;
  }
  return person;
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

std::optional<JsonValue> TableView::value_at(const std::optional<std::string>& path,
                                             Seat whose) const {
  if (!path) return {};
  constexpr std::string_view in_state = "state.";
  const std::string own = boost::replace_all_copy(*path, "#", std::to_string(whose.index));
  return own.starts_with(in_state) ? state.find_path(own.substr(in_state.size()))
                                   : json().find_path(own);
}

std::vector<int> TableView::numbers_at(const std::optional<std::string>& path) const try {
  const auto value = value_at(path);
  return value ? value->integers() : std::vector<int>();
} catch (const JsonError& /*since it is something else*/) {
  return {};
}

const message::ViewDescription& TableView::looks() const {
  static const message::ViewDescription none;
  return description.view ? *description.view : none;
}

}  // namespace dicehall::client
