#include "server/hall/requests/handlers.hpp"

namespace dicehall {

/// Chat is passed on and forgotten: it is no update, and is never stored.
void handle(const Call& call, Room& room, const request::Chat& chat) {
  Context& hall = call.hall;
  if (room.listener(call.session.id) == nullptr) {
    throw Refusal(ErrorCode::not_seated, "join or watch the table to chat there");
  }
  require_plain_text("text", chat.text, hall.settings.max_chat_characters);
  hall.chats.spend(call.player().id, hall.now);

  const auto write_fields = [&](JsonWriter& json) -> JsonWriter& {
    json.field("table", room.table.id()).field("seat", room.table.seat_of(call.player().id));
    return json.field("player", call.player().id)
        .field("name", call.player().name)
        .field("text", chat.text);
  };
  JsonWriter heard;
  hall.rooms.tell(room, write_fields(heard.begin_message("chat")).end_object().take(),
                  call.session.id);
  JsonWriter echo = call.begin_answer("chat");
  call.answer(write_fields(echo));
}

}  // namespace dicehall
