#include "server/hall/requests/entry.hpp"
#include "server/hall/requests/handlers.hpp"

namespace dicehall {
namespace {

/// The connection learns of it from the answer to its request.
void give_a_seat(const Request& request, Room& room) {
  const Player& player = request.player();
  Rooms& rooms = request.rooms();
  rooms.require_seat_allowed(player.id);
  std::string update = room.activity->as_table().join(occupant_of(player), request.now());
  rooms.subscribe_quietly(room, {request.connection(), player.id});
  rooms.publish_change(room, std::move(update), request.connection());
  request.services().broadcaster.tell_of_seat(player.id, room.id());
}

/// An offer does while the host is still at the last table, and has yet to answer it.
bool waits_for_its_host(Rooms& rooms, const Table& table) {
  if (!table.host()) return false;
  const PlayerId host = *table.holder(*table.host());
  if (!table.is_offer()) return host == table.creator() || table.rematch_of();
  const Room* last = rooms.find(*table.rematch_of());
  return table.awaits(host) && last != nullptr && last->activity->as_table().host() &&
         last->is_present(host);
}

}  // namespace

Reply handle(Request& request, const request::Start& asked) {
  Room& room = co_await request.room(asked.table);
  if (room.activity->kind() == Activity::Kind::tournament) {
    co_await start_tournament(request, room);
    co_return;
  }
  Table& table = room.activity->as_table();
  const PlayerId& player = request.player().id;
  if (!table.seat_of(player)) throw Refusal(ErrorCode::not_seated, "you have no seat here");
  if (!table.is_hosted_by(player) && waits_for_its_host(request.rooms(), table))
    throw Refusal(ErrorCode::illegal_action, "the game waits for its host, who can start it");
  const Entry entry = check_entry(request, room);
  request.rooms().publish_change(room, table.start(asked.bots, request.now()),
                                 request.connection());
  co_await enter(request, room, entry);
}

Reply handle(Request& request, const request::Join& asked) {
  Room& room = co_await request.room(asked.table);
  co_await take_a_seat(request, room, static_cast<const request::Backlog&>(asked));
}

Reply take_a_seat(Request& request, Room& room, request::Backlog backlog) {
  const Entry entry = check_entry(request, room, backlog);
  if (!room.activity->seat_of(request.player().id)) give_a_seat(request, room);
  co_await enter(request, room, entry);
}

Reply handle(Request& request, const request::Watch& asked) {
  Room& room = co_await request.room(asked.table);
  const Entry entry =
      check_entry(request, room, static_cast<const request::Backlog&>(asked), asked.passive);
  co_await enter(request, room, entry, Entrant::spectator);
}

Reply handle(Request& request, const request::Leave& asked) {
  Room& room = co_await request.room(asked.table);
  Rooms& rooms = request.rooms();
  if (!room.steward->give_up_place(request.player().id, request.connection()) &&
      !room.activity->over() && !rooms.is_subscribed(request.connection(), asked.table)) {
    throw Refusal(ErrorCode::not_seated, "you neither sit at this table nor watch it");
  }
  rooms.unsubscribe(request.connection(), asked.table);
  request.answer(message::Left{asked.table});
}

}  // namespace dicehall
