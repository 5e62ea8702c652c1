#include "server/hall/requests/handlers.hpp"

namespace dicehall {
namespace {

Reply send_again(Request& request, TableId table, Seq seq) {
  const auto updates = co_await request.look_up(&Queries::updates, table, seq - 1, seq);
  request.answer(updates.empty() ? Message() : Message::of(updates.front()));
}

}  // namespace

Reply handle(Request& request, const request::Act& asked) {
  Room& room = co_await request.room(asked.table);
  const auto seat = room.activity->seat_of(request.player().id);
  if (!seat) throw Refusal(ErrorCode::not_seated, "you have no seat here; join the table first");
  Table& table = room.activity->as_table();
  // Even an action that comes too late shows that the player is back.
  table.clock().note_presence(*seat);

  const auto earlier =
      asked.step ? table.earlier_answer(*seat, *asked.step, asked.action) : std::nullopt;
  if (earlier) {
    co_await send_again(request, room.id(), *earlier);
    co_return;
  }
  Move move{asked.action, request.id(), asked.entropy, asked.seal};
  const Message update =
      request.rooms().publish_action(room, table.act(*seat, std::move(move), request.now()));
  if (room.subscriber(request.connection()) == nullptr)
    request.outbox().send(request.connection(), update);
  if (table.over() && table.outcome()->reason == Ending::fault)
    throw Refusal(ErrorCode::illegal_action,
                  "the game's code has an error, so the table is closed");
  // The update is all the answer that there is.
  request.answer(Message());
}

}  // namespace dicehall
