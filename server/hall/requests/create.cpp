#include <algorithm>

#include <fmt/format.h>

#include "common/text/text.hpp"
#include "server/games/registry.hpp"
#include "server/hall/requests/entry.hpp"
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
  const std::size_t count = create.seats  ? create.seats->value
                            : listed != 0 ? listed
                                          : type.default_seats;
  if (count < type.min_seats || count > type.max_seats) {
    refuse(
        fmt::format("`seats` must be {} to {} for {}", type.min_seats, type.max_seats, type.name));
  }
  std::vector<std::optional<std::string>> lineup = create.lineup;
  if (!create.players.empty()) lineup = lineup_around_players(create, type);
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
    seats.push_back(strategy ? std::optional(house_occupant(*strategy)) : std::nullopt);
  }
  const auto free = std::ranges::find_if(seats, [](const auto& seat) { return !seat; });
  if (free != seats.end() && create.players.empty()) *free = occupant_of(creator);
  return seats;
}

TableSetup plan_table(const Request& request, const request::Create& create) {
  const GameType& type = request.settings().game(create.game);
  TableSetup setup{.type = &type,
                   .options = create.options ? *create.options : JsonValue::parse("{}"),
                   .seats = arrange_seats(create, type, request.player()),
                   .turn_time = std::chrono::seconds(
                       create.turn_seconds.value_or(request.settings().turn_time.count())),
                   .is_private = create.private_,
                   .practice = create.practice,
                   .reserved = create.players};
  if (setup.practice) {
    type.fit_practice(*setup.practice, setup.seats.size());
    if (!setup.practice->seed) setup.practice->seed = seed_from(request.random());
  }
  return setup;
}

std::optional<PlayerId> first_unknown(Queries& queries, const std::vector<PlayerId>& players) {
  const auto unknown =
      std::ranges::find_if(players, [&](const PlayerId& id) { return !queries.player(id); });
  return unknown == players.end() ? std::nullopt : std::optional(*unknown);
}

Async<> check_invitations(Request& request, const request::Create& create) {
  std::vector<PlayerId> invited;
  for (const auto& player : create.players) {
    if (!player) continue;
    invited.push_back(*player);
    if (reaches_limit(request.rooms().tables_of(*player).invited.size(),
                      request.settings().tables_per_player)) {
      throw Refusal(ErrorCode::too_many_tables,
                    in_quotes(*player) + " has too many invitations waiting");
    }
  }
  const auto unknown = co_await request.look_up(first_unknown, invited);
  if (unknown)
    refuse(fmt::format("`players` names {}, which is no player's id", in_quotes(*unknown)));
}

void send_invitations(const Request& request, const Table& table) {
  const std::string text =
      message_text(message::Invited{table.id(), table.type().name, request.player().name});
  for (const auto& player : table.reserved()) {
    if (player) request.services().broadcaster.send({Broadcast::Kind::message, *player, text});
  }
}

}  // namespace

Reply handle(Request& request, const request::Create& asked) {
  const auto opening =
      Opening::of_table(plan_table(request, asked), request.player().id, asked.key);
  if (!asked.players.empty()) co_await check_invitations(request, asked);
  const Opened opened = co_await find_or_open(request, opening);
  Room& room = *opened.room;
  const Entry entry = check_entry(request, room);
  co_await enter(request, room, entry);
  if (opened.is_new) send_invitations(request, room.activity->as_table());
}

}  // namespace dicehall
