#include "server/hall/requests/handlers.hpp"

namespace dicehall {
namespace {

void send_again(const Call& call, TableId table, Seq seq) {
  call.hall.outbox.read(
      [=](Store& store) { return store.read_updates(table, seq - 1, seq); },
      [&transport = call.hall.transport, to = call.session.id](const auto& updates) {
        for (const std::string& update : updates) transport.send(to, update, Pace::prompt);
      });
}

}  // namespace

void handle(const Call& call, Room& room, const request::Act& act) {
  Context& hall = call.hall;
  Table& table = room.table;
  const auto seat = table.seat_of(call.player().id);
  if (!seat) throw Refusal(ErrorCode::not_seated, "you have no seat here; join the table first");
  // Even an action that comes too late shows that the player is back.
  table.clock().note_presence(*seat);

  const auto earlier = act.step ? table.earlier_answer(*seat, *act.step, act.action) : std::nullopt;
  if (earlier) {
    send_again(call, table.id(), *earlier);
  } else {
    const Move move{act.action, call.id, act.entropy};
    const Text update = hall.rooms.publish_action(room, table.act(*seat, move, hall.now));
    if (room.listener(call.session.id) == nullptr) hall.outbox.send(call.session.id, update);
  }
  hall.outbox.answer(call.session.id, call.id, nullptr);
}

}  // namespace dicehall
