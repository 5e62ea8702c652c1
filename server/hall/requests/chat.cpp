#include "server/hall/requests/handlers.hpp"

namespace dicehall {

/// Chat is no update, and is never stored. The room remembers the latest lines.
Reply handle(Request& request, const request::Chat& asked) {
  Room& room = co_await request.room(asked.table);
  const Player& player = request.player();
  if (!request.rooms().is_subscribed(request.connection(), asked.table)) {
    throw Refusal(ErrorCode::not_seated, "join or watch the table to chat there");
  }
  require_plain_text("text", asked.text, request.settings().max_chat_characters);
  request.limiter().count_chat(player.id);
  // That is how the bots of the first release enter.
  if (player.bot && room.table.tournament() != nullptr && player.id != room.table.creator())
    enter_tournament(request, room);

  request.owe(Pacer::Lane::requests, room.cost_of(asked.text.size() + Pacer::usual_bytes));

  const auto write_fields = [&](JsonWriter& json) -> JsonWriter& {
    json.field("table", asked.table).field("seat", room.table.seat_of(player.id));
    return json.field("player", player.id).field("name", player.name).field("text", asked.text);
  };
  JsonWriter heard;
  constexpr std::size_t lines_kept = 20;
  if (room.recent_chat.size() == lines_kept) room.recent_chat.erase(room.recent_chat.begin());
  room.recent_chat.push_back(
      {player.id, write_fields(heard.begin_message("chat")).end_object().take()});
  request.rooms().tell(room, room.recent_chat.back().message, request.connection());
  JsonWriter echo = request.begin_answer("chat");
  request.answer(write_fields(echo));
}

}  // namespace dicehall
