#include "server/hall/catch_up.hpp"

#include "server/hall/call.hpp"

namespace dicehall {
namespace {

void send_next_page(Context& hall, Session& session, Session::CatchUp& progress) {
  Room& room = hall.rooms.at(progress.table);
  const Seq after = progress.sent;
  const Seq last = progress.sent = std::min(after + updates_per_page, room.table.seq());
  // The last page takes its place in the outbox now, ahead of every update still to be made.
  progress.finished = last == room.table.seq();
  if (progress.finished) room.listener(session.id)->live = true;

  const TableId table = progress.table;
  hall.outbox.read([=](Store& store) { return store.read_updates(table, after, last); },
                   [&hall, id = session.id, pause = session.pause, table,
                    expected = last - after](const std::vector<std::string>& updates) {
                     Session* reader = hall.session(id);
                     if (reader == nullptr || reader->pause != pause) return;
                     if (std::ssize(updates) != expected) {
                       const Refusal expired(ErrorCode::no_such_table,
                                             "the table's log has expired");
                       hall.transport.send(id, expired.to_message({}), Pace::prompt);
                       stop_hearing(hall, *reader, table);
                       resume(hall, *reader);
                       return;
                     }
                     for (const std::string& update : updates)
                       hall.transport.send(id, update, Pace::catching_up);
                     hall.transport.report_when_drained(id);
                   });
}

}  // namespace

void begin_catch_up(Context& hall, Session& session, TableId table, Seq since) {
  session.pause = ++hall.pauses;
  send_next_page(hall, session, session.catch_up.emplace(Session::CatchUp{table, since}));
}

void continue_catch_up(Context& hall, Session& session) {
  if (!session.catch_up) return;
  if (session.catch_up->finished) {
    resume(hall, session);
  } else {
    send_next_page(hall, session, *session.catch_up);
  }
}

}  // namespace dicehall
