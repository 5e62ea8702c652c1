#include <algorithm>
#include <cmath>

#include "server/games/registry.hpp"
#include "server/hall/requests/handlers.hpp"

namespace dicehall {
namespace {

TableSetup plan_match(Context& hall, const Matchmaker::Match& match) {
  const auto& first = match.front();
  TableSetup setup{.id = TableId::from_random(hall.random()),
                   .type = first.game,
                   .options = JsonValue::parse("{}"),
                   .turn_time = hall.settings.turn_time,
                   .rated = match.size() == 2};
  for (const auto& seeker : match) setup.seats.emplace_back(Occupant::of(seeker.player));
  if (!setup.rated) setup.seats.emplace_back(Occupant::house(first.house.value()));
  // The first seat has a small edge, so a coin gives it.
  if (hall.random()[0] % 2 == 0) std::swap(setup.seats[0], setup.seats[1]);
  return setup;
}

void seat_match(Context& hall, const Matchmaker::Match& match, const TableSetup& setup,
                bool id_taken) {
  const auto is_here = [&](const auto& seeker) {
    const Session* session = hall.session(seeker.connection);
    return session != nullptr && session->player;
  };
  if (id_taken || hall.rooms.find(setup.id) != nullptr || !std::ranges::all_of(match, is_here)) {
    for (const auto& seeker : match) {
      if (is_here(seeker)) hall.matchmaker.add(seeker);
    }
    return;
  }
  Table table(setup, match.front().player.id, hall.random(), hall.now);
  std::string header = table.header({});
  Room& room = hall.rooms.open(std::move(table), std::move(header), {});
  // Both listen before either is told, so that neither is shown as away.
  for (const auto& seeker : match) room.listeners.push_back({seeker.connection, seeker.player.id});
  for (const auto& seeker : match) bring_to_table(hall, *hall.session(seeker.connection), room);
}

}  // namespace

void make_matches(Context& hall) {
  if (reaches_limit(hall.rooms.directory().table_count(), hall.settings.max_tables)) return;
  for (const Matchmaker::Match& match : hall.matchmaker.take_matches(hall.now)) {
    const TableSetup setup = plan_match(hall, match);
    hall.outbox.read(
        [id = setup.id](Store& store) { return store.find_table(id).has_value(); },
        [&hall, match, setup](bool id_taken) { seat_match(hall, match, setup, id_taken); });
  }
}

void handle(const Call& call, const request::Queue& queue) {
  const GameType& game = game_type(queue.game);
  if (game.drop_in)
    throw Refusal(ErrorCode::bad_request, "`game` needs no opponent; just `create` a table");
  if (queue.house) require_strategy(game, *queue.house, 2, "house");
  require_room_for_a_table(call.hall);
  require_room_for_a_seat(call);

  call.after_read(
      [id = call.player().id](Store& store) { return store.rating_of(id); },
      [queue, &game](const Call& resumed, const Rating& rating) {
        Context& hall = resumed.hall;
        const Player& player = resumed.player();
        hall.matchmaker.add({resumed.session.id, player, &game, rating.value, hall.now,
                             queue.meet_bots.value_or(player.bot), queue.house,
                             hall.now + queue.house_after});
        JsonWriter json = resumed.begin_answer("queued");
        resumed.answer(json.field("game", game.name).field("rating", std::llround(rating.value)));
        make_matches(hall);
      });
}

void handle(const Call& call, const request::Unqueue&) {
  call.hall.matchmaker.remove(call.session.id);
  JsonWriter json = call.begin_answer("unqueued");
  call.answer(json);
}

}  // namespace dicehall
