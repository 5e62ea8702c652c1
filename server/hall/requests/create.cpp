#include <algorithm>

#include <fmt/format.h>

#include "common/text/text.hpp"
#include "server/games/registry.hpp"
#include "server/hall/bulletin.hpp"
#include "server/hall/requests/handlers.hpp"
#include "server/hall/requests/opening.hpp"

namespace dicehall {
namespace {

[[noreturn]] void refuse(const std::string& cause) {
  throw Refusal(ErrorCode::bad_request, cause);
}

/// The `bots` take the seats that `players` reserves for nobody.
std::vector<std::optional<std::string>> lineup_around_players(const request::Create& create,
                                                              const GameType& type) {
  const auto& players = create.players;
  if (type.drop_in)
    refuse(fmt::format("`players` cannot be reserved at {}, where they come and go", type.name));
  if (std::ranges::count(players, std::optional<std::string>()) != std::ssize(create.bots) ||
      create.bots.size() == players.size()) {
    refuse("`players` must name someone, and have one null for each of the `bots`");
  }
  std::vector<std::optional<std::string>> lineup;
  auto bot = create.bots.begin();
  for (const auto& player : players) {
    if (player && std::ranges::count(players, player) > 1)
      refuse("`players` names one player twice");
    lineup.push_back(player ? std::nullopt : std::optional(*bot++));
  }
  return lineup;
}

std::vector<std::optional<Occupant>> arrange_seats(const request::Create& create,
                                                   const GameType& type, const Player& creator) {
  const std::size_t listed = create.lineup.size() + create.players.size();
  const std::size_t count = create.seats.value_or(listed != 0 ? listed : type.default_seats);
  if (count < type.min_seats) {
    refuse(fmt::format("`seats` must be {} to {} for {}", type.min_seats, max_seats, type.name));
  }
  auto lineup = create.players.empty() ? create.lineup : lineup_around_players(create, type);
  if (lineup.empty()) {
    if (create.bots.size() >= count) {
      refuse(fmt::format("`bots` leaves you none of the {} `seats`; ask for more seats", count));
    }
    lineup.resize(count - create.bots.size());
    lineup.insert(lineup.end(), create.bots.begin(), create.bots.end());
  }
  if (lineup.size() != count)
    refuse("`lineup` or `players` must have one entry for each of the `seats`");

  std::vector<std::optional<Occupant>> seats;
  for (const auto& strategy : lineup) {
    if (strategy)
      require_strategy(type, *strategy, count, create.lineup.empty() ? "bots" : "lineup");
    seats.push_back(strategy ? std::optional(Occupant::house(*strategy)) : std::nullopt);
  }
  const auto free = std::ranges::find_if(seats, [](const auto& seat) { return !seat; });
  if (free != seats.end() && create.players.empty()) *free = Occupant::of(creator);
  return seats;
}

TableSetup plan_table(const Call& call, const request::Create& create) {
  const GameType& type = game_type(create.game);
  TableSetup setup{.type = &type,
                   .options = create.options ? *create.options : JsonValue::parse("{}"),
                   .seats = arrange_seats(create, type, call.player()),
                   .turn_time = create.turn_time.value_or(call.hall.settings.turn_time),
                   .is_private = create.is_private,
                   .practice = create.practice,
                   .reserved = create.players};
  if (setup.practice) {
    type.fit_practice(*setup.practice, setup.seats.size());
    if (!setup.practice->seed) setup.practice->seed = seed_from(call.hall.random());
  }
  return setup;
}

void send_invitations(const Call& call, const Table& table) {
  JsonWriter json;
  json.begin_message("invited").field("table", table.id()).field("game", table.type().name);
  const std::string text = json.field("by", call.player().name).end_object().take();
  for (const auto& player : table.reserved()) {
    if (player) post_bulletin(call.hall, {Bulletin::Kind::message, *player, text});
  }
}

void open_for(const Call& call, const Opening& opening) {
  find_or_open(call, opening, [](const Call& resumed, Room& room, bool is_new) {
    resumed.enter(room);
    if (is_new) send_invitations(resumed, room.table);
  });
}

void open_competition(const Call& call, const Opening& opening) {
  std::vector<PlayerId> invited;
  for (const auto& player : opening.setup.reserved) {
    if (!player) continue;
    invited.push_back(*player);
    if (reaches_limit(tables_inviting(call.hall, *player).size(),
                      call.hall.settings.tables_per_player)) {
      throw Refusal(ErrorCode::too_many_tables,
                    in_quotes(*player) + " has too many invitations waiting");
    }
  }
  call.after_read(
      [invited](Store& store) {
        const auto unknown = std::ranges::find_if(
            invited, [&](const PlayerId& id) { return !store.find_player(id); });
        return unknown == invited.end() ? std::nullopt : std::optional(*unknown);
      },
      [opening](const Call& resumed, const std::optional<PlayerId>& unknown) {
        if (unknown)
          refuse(fmt::format("`players` names {}, which is no player's id", in_quotes(*unknown)));
        open_for(resumed, opening);
      });
}

}  // namespace

void handle(const Call& call, const request::Create& create) {
  const Opening opening{plan_table(call, create), call.player().id, create.key};
  if (create.players.empty()) {
    open_for(call, opening);
  } else {
    open_competition(call, opening);
  }
}

}  // namespace dicehall
