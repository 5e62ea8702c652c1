// What players say, and what they report of each other.

#include "server/hall/requests/handlers.hpp"

namespace dicehall {
namespace {

/// As the others there have seen it.
std::string name_at(const Room& room, const PlayerId& player) {
  const auto line = std::ranges::find(room.recent_chat.rbegin(), room.recent_chat.rend(), player,
                                      &ChatLine::player);
  if (line != room.recent_chat.rend()) return line->name;
  if (auto name = room.table.name_of(player)) return std::move(*name);
  throw Refusal(ErrorCode::no_such_player,
                "no such player plays there, or has chatted there lately");
}

}  // namespace

/// Chat is no update. The room remembers the latest lines, and only a report stores them.
Reply handle(Request& request, const request::Chat& asked) {
  Room& room = co_await request.room(asked.table);
  const Player& player = request.player();
  if (!request.rooms().is_subscribed(request.connection(), asked.table)) {
    throw Refusal(ErrorCode::not_seated, "join or watch the table to chat there");
  }
  request.orders().require_not_muted(request.payer());
  require_plain_text("text", asked.text, request.settings().max_chat_characters);
  request.limiter().count_chat(player.id);
  // That is how the bots of the first release enter.
  if (player.bot && room.table.tournament() != nullptr && player.id != room.table.creator())
    enter_tournament(request, room);

  request.owe(Pacer::Lane::requests, room.cost_of(asked.text.size() + Pacer::usual_bytes));

  const ChatLine line{player.id, player.name, room.table.seat_of(player.id), asked.text};
  constexpr std::size_t lines_kept = 20;
  if (room.recent_chat.size() == lines_kept) room.recent_chat.erase(room.recent_chat.begin());
  room.recent_chat.push_back(line);
  request.rooms().tell(room, line.message(asked.table), request.connection());
  JsonWriter echo = request.begin_answer("chat");
  request.answer(line.write_fields(echo.field("table", asked.table)));
}

Reply handle(Request& request, const request::Report& asked) {
  constexpr std::size_t max_reason_characters = 280;
  const Room& room = co_await request.room(asked.table);
  const PlayerId reporter = request.player().id;
  if (!request.rooms().is_subscribed(request.connection(), asked.table))
    throw Refusal(ErrorCode::not_seated, "join or watch the table to report someone there");
  if (asked.player == reporter) throw Refusal(ErrorCode::bad_request, "`player` is you");
  if (asked.reason) require_plain_text("reason", *asked.reason, max_reason_characters);
  const std::string name = name_at(room, asked.player);
  request.limiter().count_report(request.payer());

  JsonWriter body;
  body.begin_object().field("table", asked.table).field("player", asked.player).field("name", name);
  body.key("by")
      .begin_object()
      .field("player", reporter)
      .field("name", request.player().name)
      .end_object();
  body.optional_field("reason", asked.reason).field("chat", room.recent_chat).end_object();
  const Report report{
      .made = request.services().environment.stamp(), .player = asked.player, .body = body.take()};
  const bool is_filed =
      co_await request.wait_for(request.outbox().maintain(&Maintenance::file_report, report));
  if (!is_filed) throw Refusal(ErrorCode::no_such_player, "that player has been deleted");
  request.chronicle().note("player_reported", "player", asked.player, "by", reporter, "table",
                           asked.table);
  JsonWriter json = request.begin_answer("reported");
  request.answer(json.field("table", asked.table).field("player", asked.player));
}

}  // namespace dicehall
