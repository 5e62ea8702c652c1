// What players say, and what they report of each other.

#include <algorithm>

#include "server/hall/requests/handlers.hpp"

namespace dicehall {
namespace {

/// The table's latest lines and the player's own, so that no flood of others pushes those out.
std::vector<ChatLine> evidence_on(Queries& queries, TableId table, const PlayerId& player) {
  std::vector<ChatLine> lines;
  std::ranges::set_union(queries.chat(table, player), queries.chat(table, {}),
                         std::back_inserter(lines), {}, &ChatLine::number, &ChatLine::number);
  std::erase_if(lines, std::mem_fn(&ChatLine::is_erased));
  return lines;
}

}  // namespace

/// Chat is no update, and so stays out of the table's log.
Reply handle(Request& request, const request::Chat& asked) {
  Room& room = co_await request.room(asked.table);
  const Player& player = request.player();
  if (!request.rooms().is_subscribed(request.connection(), asked.table)) {
    throw Refusal(ErrorCode::not_seated, "join or watch the table to chat there");
  }
  if (room.is_chat_damaged)
    throw Refusal(ErrorCode::damaged, "this table's chat is damaged in the server's store");
  request.orders().require_not_muted(request.payer());
  require_plain_text("text", asked.text, request.settings().max_chat_characters);
  request.limiter().chats.spend(player.id);

  const ChatLine& line = request.rooms().say(room, player, asked.text, request.connection());
  request.answer(room.message_of(line));
}

Reply handle(Request& request, const request::Report& asked) {
  constexpr std::size_t max_reason_characters = 280;
  const Room& room = co_await request.room(asked.table);
  const PlayerId reporter = request.player().id;
  if (!request.rooms().is_subscribed(request.connection(), asked.table))
    throw Refusal(ErrorCode::not_seated, "join or watch the table to report someone there");
  if (asked.player == reporter) throw Refusal(ErrorCode::bad_request, "`player` is you");
  if (asked.reason) require_plain_text("reason", *asked.reason, max_reason_characters);
  auto name = room.activity->name_of(asked.player);
  const auto chat = co_await request.look_up(evidence_on, asked.table, asked.player);
  for (const ChatLine& line : chat) {
    if (line.player == asked.player) name = line.name;
  }
  if (!name)
    throw Refusal(ErrorCode::no_such_player, "no such player plays there, or has chatted there");
  request.limiter().count_report(request.payer());

  JsonWriter body;
  body.begin_object().field("table", asked.table).field("player", asked.player);
  body.field("name", *name).field("by", message::Person{reporter, request.player().name});
  body.optional_field("reason", asked.reason).field("chat", chat).end_object();
  const Report report{
      .made = request.services().environment.stamp(), .player = asked.player, .body = body.take()};
  const bool is_filed =
      co_await request.wait_for(request.outbox().maintain(&Maintenance::file_report, report));
  if (!is_filed) throw Refusal(ErrorCode::no_such_player, "that player has been deleted");
  request.chronicle().note("player_reported", "player", asked.player, "by", reporter, "table",
                           asked.table);
  request.answer(message::Reported{asked.table, asked.player});
}

}  // namespace dicehall
