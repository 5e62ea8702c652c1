#include <algorithm>

#include "server/games/registry.hpp"
#include "server/hall/requests/handlers.hpp"
#include "server/hall/requests/opening.hpp"

namespace dicehall {
namespace {

/// The one who asks has the first of the players' seats, and the others follow in their old order.
TableSetup plan_rematch(const Table& finished, const GameType& type, const Player& asker) {
  const std::size_t seats = finished.seats().size();
  if (seats < type.min_seats || seats > type.max_seats)
    throw Refusal(ErrorCode::illegal_action,
                  "the game has changed, and no longer has that many seats");
  TableSetup setup{.type = &type,
                   .options = finished.options(),
                   .turn_time = finished.clock().limit(),
                   .is_private = true,
                   .rematch_of = finished.id()};
  std::vector<PlayerId> players = finished.members();
  std::ranges::stable_partition(players, [&](const PlayerId& id) { return id == asker.id; });
  auto next = players.begin();
  for (const Seat seat : finished.seats()) {
    const auto player = finished.has_player(seat) ? std::optional(*next++) : std::nullopt;
    if (!player && finished.occupant(seat))
      require_strategy(type, *finished.occupant(seat)->strategy, seats, "bots");
    setup.reserved.push_back(player);
    setup.seats.push_back(player == asker.id ? occupant_of(asker)
                          : player           ? std::nullopt
                                             : finished.occupant(seat));
  }
  return setup;
}

void announce_rematch(const Request& request, TableId finished, Seat asker, TableId next) {
  Room* room = request.rooms().find(finished);
  if (room == nullptr) return;
  room->rematch = next;
  request.rooms().tell(*room, Message::of(message_text(message::Rematch{finished, asker, next})),
                       request.connection());
}

}  // namespace

Reply handle(Request& request, const request::Rematch& asked) {
  const Room& room = co_await request.room(asked.table);
  const auto seat = room.activity->seat_of(request.player().id);
  if (!seat) throw Refusal(ErrorCode::not_seated, "only its players can ask for a rematch");
  const Table& finished = room.activity->as_table();
  if (!finished.over()) throw Refusal(ErrorCode::illegal_action, "finish this game first");
  if (finished.outcome()->reason == Ending::walkover)
    throw Refusal(ErrorCode::illegal_action, "that game was never played");
  const GameType& latest = request.settings().game(finished.type().name);
  Opening opening = Opening::of_table(plan_rematch(finished, latest, request.player()),
                                      finished.creator(), rematch_key(finished.id()));
  opening.key_outlives_table = false;
  // From here on, the finished table may have left memory.
  const Opened next = co_await find_or_open(request, opening);
  if (next.is_new) announce_rematch(request, asked.table, *seat, next.room->id());
  co_await take_a_seat(request, *next.room);
}

}  // namespace dicehall
