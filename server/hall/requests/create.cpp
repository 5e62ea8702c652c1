#include <fmt/format.h>

#include "server/games/registry.hpp"
#include "server/hall/requests/handlers.hpp"
#include "server/hall/requests/opening.hpp"

namespace dicehall {
namespace {

[[noreturn]] void refuse(const std::string& cause) {
  throw Refusal(ErrorCode::bad_request, cause);
}

std::vector<std::optional<Occupant>> arrange_seats(const request::Create& create,
                                                   const GameType& type, const Player& creator) {
  const std::size_t count =
      create.seats.value_or(create.lineup.empty() ? type.default_seats : create.lineup.size());
  if (count < type.min_seats) {
    refuse(fmt::format("`seats` must be {} to {} for {}", type.min_seats, max_seats, type.name));
  }
  auto lineup = create.lineup;
  if (lineup.empty()) {
    if (create.bots.size() >= count) {
      refuse(fmt::format("`bots` leaves you none of the {} `seats`; ask for more seats", count));
    }
    lineup.resize(count - create.bots.size());
    lineup.insert(lineup.end(), create.bots.begin(), create.bots.end());
  }
  if (lineup.size() != count) refuse("`lineup` must have one entry for each of the `seats`");

  std::vector<std::optional<Occupant>> seats;
  for (const auto& strategy : lineup) {
    if (strategy) require_strategy(type, *strategy, create.lineup.empty() ? "bots" : "lineup");
    seats.push_back(strategy ? std::optional(Occupant::house(*strategy)) : std::nullopt);
  }
  const auto free = std::ranges::find_if(seats, [](const auto& seat) { return !seat; });
  if (free != seats.end()) *free = Occupant{creator.id, creator.name};
  return seats;
}

TableSetup plan_table(const Call& call, const request::Create& create) {
  const GameType& type = game_type(create.game);
  TableSetup setup{.type = &type,
                   .options = create.options ? *create.options : JsonValue::parse("{}"),
                   .seats = arrange_seats(create, type, call.player()),
                   .turn_time = create.turn_time.value_or(call.hall.settings.turn_time),
                   .is_private = create.is_private,
                   .practice = create.practice};
  if (setup.practice) {
    type.fit_practice(*setup.practice, setup.seats.size());
    if (!setup.practice->seed) setup.practice->seed = seed_from(call.hall.random());
  }
  return setup;
}

}  // namespace

void handle(const Call& call, const request::Create& create) {
  find_or_open(call, {plan_table(call, create), call.player().id, create.key},
               [](const Call& resumed, Room& room, bool /*is_new*/) { resumed.enter(room); });
}

}  // namespace dicehall
