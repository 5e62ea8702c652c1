#include "server/hall/requests/entry.hpp"
#include "server/hall/requests/handlers.hpp"

namespace dicehall {

Reply handle(Request& request, const request::Start& asked) {
  Room& room = co_await request.room(asked.table);
  Table& table = room.table;
  const PlayerId& player = request.player().id;
  if (table.tournament() != nullptr) {
    const Entry entry = check_entry(request, room);
    start_tournament(request, room);
    co_await enter(request, room, entry, Entrant::spectator);
    co_return;
  }
  if (!table.seat_of(player)) throw Refusal(ErrorCode::not_seated, "you have no seat here");
  if (player != table.creator() && table.seat_of(table.creator()) && !table.is_offer()) {
    throw Refusal(ErrorCode::illegal_action,
                  "only the table's creator can start it; wait for them");
  }
  const Entry entry = check_entry(request, room);
  request.rooms().publish_change(room, table.start(asked.bots, request.now()),
                                 request.connection());
  co_await enter(request, room, entry);
}

Reply handle(Request& request, const request::Join& asked) {
  Room& room = co_await request.room(asked.table);
  co_await take_a_seat(request, room, asked);
}

Reply take_a_seat(Request& request, Room& room, request::Backlog backlog) {
  const Entry entry = check_entry(request, room, backlog);
  if (!room.table.seat_of(request.player().id))
    request.rooms().seat(room, request.player(), request.connection());
  co_await enter(request, room, entry);
}

Reply handle(Request& request, const request::Watch& asked) {
  Room& room = co_await request.room(asked.table);
  const Entry entry = check_entry(request, room, asked, asked.passive);
  co_await enter(request, room, entry, Entrant::spectator);
}

Async<> resubscribe(Request request, TableId table, Seq since, bool passive) {
  const auto watch = [&]() -> Reply {
    request.begin();
    if (!request.session().player()) throw Refusal(ErrorCode::hello_first, "nobody has said hello");
    Room& room = co_await request.room(table);
    const Entry entry = check_entry(request, room, {since}, passive);
    co_await enter(request, room, entry, Entrant::gateway);
  };
  co_await request.or_refuse(request.through_gate(request.tab("resubscribe", table), watch));
}

Reply handle(Request& request, const request::Leave& asked) {
  Room& room = co_await request.room(asked.table);
  Rooms& rooms = request.rooms();
  if (!rooms.give_up_place(room, request.player().id, request.connection()) && !room.table.over() &&
      !rooms.is_subscribed(request.connection(), asked.table)) {
    throw Refusal(ErrorCode::not_seated, "you neither sit at this table nor watch it");
  }
  rooms.unsubscribe(request.connection(), asked.table);
  request.answer(message::Left{asked.table}, {.kind = Facts::Kind::left, .table = asked.table});
}

}  // namespace dicehall
