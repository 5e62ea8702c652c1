#include <algorithm>

#include "server/hall/requests/handlers.hpp"
#include "server/hall/requests/opening.hpp"

namespace dicehall {
namespace {

/// The one who asks has the first of the players' seats, and the others follow in their old order.
Opening plan_rematch(const Table& finished, const Player& asker) {
  Opening opening{.setup = {.type = &finished.type(),
                            .options = finished.options(),
                            .turn_time = finished.clock().limit(),
                            .is_private = true,
                            .rematch_of = finished.id()},
                  .creator = finished.creator(),
                  .key = rematch_key(finished.id()),
                  .key_outlives_table = false};
  std::vector<PlayerId> players = finished.players();
  std::ranges::stable_partition(players, [&](const PlayerId& id) { return id == asker.id; });
  auto next = players.begin();
  for (const Seat seat : finished.seats()) {
    const auto player = finished.has_player(seat) ? std::optional(*next++) : std::nullopt;
    opening.setup.reserved.push_back(player);
    opening.setup.seats.push_back(player == asker.id ? Occupant::of(asker)
                                  : player           ? std::nullopt
                                                     : finished.occupant(seat));
  }
  return opening;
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
  Room& finished = co_await request.room(asked.table);
  const auto seat = finished.table.seat_of(request.player().id);
  if (!seat) throw Refusal(ErrorCode::not_seated, "only its players can ask for a rematch");
  if (!finished.table.over()) throw Refusal(ErrorCode::illegal_action, "finish this game first");
  if (finished.table.outcome()->reason == Outcome::walkover)
    throw Refusal(ErrorCode::illegal_action, "that game was never played");
  const Opening opening = plan_rematch(finished.table, request.player());
  // From here on, the finished table may have left memory.
  const Opened next = co_await find_or_open(request, opening);
  if (next.is_new) announce_rematch(request, asked.table, *seat, next.room->table.id());
  co_await take_a_seat(request, *next.room);
}

}  // namespace dicehall
