#include <algorithm>

#include "server/hall/requests/handlers.hpp"
#include "server/hall/requests/opening.hpp"

namespace dicehall {
namespace {

/// The table is private and its id is told to the old players alone, which keeps their seats.
Opening plan_rematch(const Table& finished, const Player& asker) {
  Opening opening{.setup = {.type = &finished.type(),
                            .options = finished.options(),
                            .turn_time = finished.clock().limit(),
                            .is_private = true},
                  .creator = finished.creator(),
                  .key = rematch_key(finished.id()),
                  .key_outlives_table = false};
  auto& seats = opening.setup.seats;
  for (const Seat seat : finished.seats()) {
    seats.push_back(finished.has_player(seat) ? std::nullopt : finished.occupant(seat));
  }
  *std::ranges::find_if(seats, [](const auto& seat) { return !seat; }) = Occupant::of(asker);
  return opening;
}

void announce_rematch(const Request& request, TableId finished, Seat asker) {
  const Room* room = request.rooms().find(finished);
  if (room == nullptr) return;
  JsonWriter json;
  json.begin_message("rematch").field("table", finished).field("seat", asker).end_object();
  request.rooms().tell(*room, json.take(), request.connection());
}

}  // namespace

Reply handle(Request& request, const request::Rematch& asked) {
  Room& finished = co_await request.room(asked.table);
  const auto seat = finished.table.seat_of(request.player().id);
  if (!seat) throw Refusal(ErrorCode::not_seated, "only its players can ask for a rematch");
  if (!finished.table.over()) throw Refusal(ErrorCode::illegal_action, "finish this game first");
  const Opening opening = plan_rematch(finished.table, request.player());
  // From here on, the finished table may have left memory.
  const Opened next = co_await find_or_open(request, opening);
  if (next.is_new) announce_rematch(request, asked.table, *seat);
  co_await take_a_seat(request, *next.room);
}

}  // namespace dicehall
