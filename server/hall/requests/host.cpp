// What the host of a casual game can do.

#include <fmt/format.h>

#include "server/hall/requests/handlers.hpp"

namespace dicehall {

void require_host(const Request& request, const Room& room, std::string_view deed,
                  Delegable delegable) {
  const Table& table = room.activity->as_table();
  const PlayerId& asker = request.player().id;
  if (table.is_hosted_by(asker)) return;
  if (delegable == Delegable::yes && table.host() && table.seat_of(asker) &&
      !room.is_present(*table.holder(*table.host())))
    return;
  throw Refusal(ErrorCode::illegal_action,
                table.host() ? fmt::format("only the host can {}", deed)
                             : fmt::format("this game has no host, so nobody can {}", deed));
}

Reply handle(Request& request, const request::Pause& asked) {
  Room& room = co_await request.room(asked.table);
  Table& table = room.activity->as_table();
  require_host(request, room, "pause it");
  if (!table.is_paused()) request.rooms().publish_change(room, table.pause(request.now()));
  request.answer(message::Done{asked.table});
}

Reply handle(Request& request, const request::Resume& asked) {
  Room& room = co_await request.room(asked.table);
  Table& table = room.activity->as_table();
  require_host(request, room, "end a pause", Delegable::yes);
  if (table.is_paused()) request.rooms().publish_change(room, table.resume(request.now()));
  request.answer(message::Done{asked.table});
}

Reply handle(Request& request, const request::Unseat& asked) {
  Room& room = co_await request.room(asked.table);
  Table& table = room.activity->as_table();
  require_host(request, room, "take a player's seat");
  if (asked.player == request.player().id)
    throw Refusal(ErrorCode::bad_request, "`player` is you; `leave` gives up your own seat");
  if (auto update = table.unseat(asked.player, room.is_present(asked.player), request.now())) {
    request.rooms().publish_change(room, std::move(*update));
    if (!table.over()) request.rooms().save(room);  // As when a player leaves.
  }
  request.answer(message::Done{asked.table});
}

}  // namespace dicehall
