#include <algorithm>

#include "server/hall/requests/handlers.hpp"
#include "server/hall/requests/opening.hpp"

namespace dicehall {
namespace {

/// The table is private and its id is told to the old players alone, which keeps their seats.
Opening plan_rematch(const Table& finished, const Player& caller) {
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
  *std::ranges::find_if(seats, [](const auto& seat) { return !seat; }) = Occupant::of(caller);
  return opening;
}

void announce_rematch(const Call& call, TableId finished, Seat asker) {
  Room* room = call.hall.rooms.find(finished);
  if (room == nullptr) return;
  JsonWriter json;
  json.begin_message("rematch").field("table", finished).field("seat", asker).end_object();
  call.hall.rooms.tell(*room, json.take(), call.session.id);
}

}  // namespace

void handle(const Call& call, Room& room, const request::Rematch&) {
  const auto seat = room.table.seat_of(call.player().id);
  if (!seat) throw Refusal(ErrorCode::not_seated, "only its players can ask for a rematch");
  if (!room.table.over()) throw Refusal(ErrorCode::illegal_action, "finish this game first");
  find_or_open(
      call, plan_rematch(room.table, call.player()),
      [finished = room.table.id(), asker = *seat](const Call& resumed, Room& next, bool is_new) {
        if (is_new) announce_rematch(resumed, finished, asker);
        handle(resumed, next, request::Join{next.table.id()});
      });
}

}  // namespace dicehall
