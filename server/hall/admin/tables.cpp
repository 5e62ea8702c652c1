#include "server/hall/admin/admin.hpp"
#include "server/hall/admin/story.hpp"
#include "server/hall/requests/entry.hpp"

namespace dicehall::admin {
namespace {

Reply give_up_table(Request& request, TableId table) {
  request.outbox().write(record::GivenUp{table, request.services().environment.stamp()});
  const auto stored = co_await request.query(&Queries::table, table);
  if (stored && !stored->ended) throw Refusal::unavailable("another node is trying the table");
  co_await request.wait_for(request.rooms().recount_set_aside());
  answer_done(request);
}

}  // namespace

Reply list_all_tables(Request& request, const JsonValue& message) {
  message.allow_only({"type", "after"});
  request::List asked;
  if (const auto after = message.find("after")) asked.after = ListCursor::read(*after);
  co_await list_tables(request, asked, Shown::all);
}

/// From the log alone, so that it works for a table that cannot be restored, or is another node's.
Reply tell_of_table(Request& request, const JsonValue& message) {
  message.allow_only({"type", "table"});
  const TableId table = TableId::read(message["table"]);
  const auto stored = co_await request.query(&Queries::table, table);
  if (!stored) throw Refusal(ErrorCode::no_such_table, "there is no table " + table.to_string());
  try {
    Story story(*stored);
    for (Seq read = 0; read < stored->last_seq; read += updates_per_page) {
      const Seq last = std::min(read + updates_per_page, stored->last_seq);
      const auto page = co_await request.query(&Queries::updates, table, read, last);
      for (const std::string& update : page) story.add(update);
    }
    JsonWriter json = request.begin_answer("table");
    story.write_fields(json);
    request.answer(json);
  } catch (const JsonError&) {
    throw damaged_table(table);
  }
}

Reply close_table(Request& request, const JsonValue& message) {
  message.allow_only({"type", "table"});
  const TableId table = TableId::read(message["table"]);
  if (request.rooms().find(table) == nullptr) {
    const auto stored = co_await request.query(&Queries::table, table);
    if (stored && stored->is_set_aside) {
      co_await give_up_table(request, table);
      co_return;
    }
  }
  Room& room = co_await request.room(table);
  request.rooms().publish_change(room, room.activity->close(Ending::operator_, request.now()));
  answer_done(request);
}

}  // namespace dicehall::admin
