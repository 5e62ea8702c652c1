#include "server/hall/table/sequel.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "server/games/registry.hpp"

namespace dicehall {
namespace {

/// Finding an evening's latest table reads them all, so after these another begins.
constexpr Count max_tables_of_an_evening = 100;

/// A player, or else a strategy.
struct Contender {
  std::optional<PlayerId> player;
  std::string strategy;
};

/// Whoever went first goes last.
std::vector<Contender> carried_on(const Table& last) {
  std::vector<Contender> all;
  for (const Seat seat : last.seats()) {
    if (last.holder(seat)) {
      all.push_back({last.holder(seat)});
    } else if (last.occupant(seat)) {
      all.push_back({{}, *last.occupant(seat)->strategy});
    }
  }
  if (last.has_begun()) std::ranges::rotate(all, all.begin() + 1);
  return all;
}

/// The `bots` take the house's places, and then the last seats. If the seats are too few, those who
/// come last sit this game out, but never the host.
std::vector<Contender> fit_to(const std::vector<Contender>& carried, std::size_t seats,
                              std::span<const std::string> bots, const PlayerId& host) {
  std::size_t room_for_guests = seats - bots.size() - 1;
  std::vector<Contender> lineup;
  for (const Contender& contender : carried) {
    if (contender.player == host) {
      lineup.push_back(contender);
    } else if (contender.player && room_for_guests != 0) {
      lineup.push_back(contender);
      --room_for_guests;
    } else if (!contender.player && !bots.empty()) {
      lineup.push_back({{}, bots.front()});
      bots = bots.subspan(1);
    }
  }
  lineup.resize(seats - bots.size());
  for (const std::string& strategy : bots) lineup.push_back({{}, strategy});
  return lineup;
}

/// An evening needs results, so a game that could go on for ever gets the end of its first example.
JsonValue with_an_end(const JsonValue& options, const GameType& type, std::size_t seats) {
  const auto missing =
      GuardedGame(type, options, seats, type.version).ask(&Game::missing_for_an_end);
  const auto usual =
      missing ? type.options_schema.find_path("examples.0." + std::string(*missing)) : std::nullopt;
  if (!usual) return options;
  JsonWriter json;
  json.begin_object().field(*missing, *usual);
  for (const auto& [name, value] : options.members()) {
    if (name != *missing) json.field(name, value);
  }
  return JsonValue::parse(json.end_object().take());
}

Evening next_in(const Table& last, const Table& latest) {
  Evening evening = last.evening_after();
  const Evening so_far = latest.evening().value_or(Evening{latest.id(), 1});
  const bool is_too_long = so_far.tables >= max_tables_of_an_evening;
  evening.first = is_too_long ? latest.id() : so_far.first;
  evening.tables = is_too_long ? 2 : so_far.tables + 1;
  return evening;
}

}  // namespace

TableSetup plan_sequel(const Table& last, const Table& latest, const request::Rematch& asked,
                       const GameType& type, const Player& asker) {
  const std::size_t seats = !asked.game   ? last.seats().size()
                            : asked.seats ? static_cast<std::size_t>(*asked.seats)
                                          : type.max_seats;
  if (seats < type.min_seats || seats > type.max_seats) {
    throw Refusal(asked.game ? ErrorCode::bad_request : ErrorCode::illegal_action,
                  fmt::format("`seats` must be {} to {} for {}, and not {}", type.min_seats,
                              type.max_seats, type.name, seats));
  }
  if (asked.bots.size() >= seats)
    throw Refusal(ErrorCode::bad_request, "`bots` leaves you no seat; ask for more seats");
  for (const std::string& strategy : asked.bots) require_strategy(type, strategy, seats, "bots");
  std::vector<Contender> lineup = carried_on(last);
  if (asked.game) lineup = fit_to(lineup, seats, asked.bots, asker.id);
  lineup.resize(seats);

  TableSetup setup{
      .type = &type,
      .options = asked.game
                     ? with_an_end(asked.options.value_or(JsonValue::parse("{}")), type, seats)
                     : last.options(),
      .turn_time = std::chrono::seconds(asked.turn_seconds.value_or(last.clock().limit().count())),
      .is_private = true,
      .rematch_of = last.id(),
      .evening = next_in(last, latest)};
  setup.evening->picked = asked.game.has_value();
  setup.evening->deputy = asked.game    ? asker.id
                          : last.host() ? last.holder(*last.host())
                                        : std::nullopt;
  for (const auto& [player, strategy] : lineup) {
    setup.reserved.push_back(player);
    std::optional<Occupant>& occupant = setup.seats.emplace_back();
    if (player == asker.id) occupant = occupant_of(asker);
    if (player || strategy.empty()) continue;
    require_strategy(type, strategy, seats, "bots");
    occupant = house_occupant(strategy);
  }
  return setup;
}

}  // namespace dicehall
