#include "server/hall/call.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "server/hall/catch_up.hpp"

namespace dicehall {
namespace {

void forget_finished_tables(Context& hall, Session& session) {
  for (const TableId id : std::vector(session.tables)) {
    const Room* room = hall.rooms.find(id);
    if (room == nullptr || room->table.over()) stop_hearing(hall, session, id);
  }
}

std::function<void()> for_session(Context& hall, ConnectionId id,
                                  std::function<void(Session&)> undo) {
  if (!undo) return {};
  return [&hall, id, undo = std::move(undo)] {
    if (Session* session = hall.session(id)) undo(*session);
  };
}

void write_joined(JsonWriter& json, const Room& room, std::optional<Seat> seat) {
  room.table.write_joined_fields(json.field("seat", seat).field("away", room.away()));
}

}  // namespace

JsonWriter Call::begin_answer(std::string_view type) const {
  JsonWriter json;
  json.begin_message(type).optional_field("re", id);
  return json;
}

void Call::answer(JsonWriter& json, std::function<void(Session&)> undo) const {
  hall.outbox.answer(session.id, id, std::make_shared<const std::string>(json.end_object().take()),
                     for_session(hall, session.id, std::move(undo)));
}

void Call::refuse(const Refusal& refusal) const {
  hall.outbox.refuse(session.id, id, refusal);
}

std::uint64_t Call::defer() const {
  const auto give_up = [&context = hall](Session& waiting) { resume(context, waiting); };
  hall.outbox.promise_answer(session.id, id, for_session(hall, session.id, give_up));
  return session.pause.emplace(++hall.pauses);
}

void Call::check_entry(const Table& table, std::optional<Seq> since) const {
  if (since > table.seq()) {
    throw Refusal(ErrorCode::bad_since,
                  fmt::format("`since` is {}, but the table is at {}; join afresh, without `since`",
                              *since, table.seq()));
  }
  forget_finished_tables(hall, session);
  if (reaches_limit(session.tables.size(), hall.settings.tables_per_connection) &&
      std::ranges::count(session.tables, table.id()) == 0) {
    throw Refusal(ErrorCode::too_many_tables,
                  fmt::format("a connection can hear {} tables; leave one first",
                              hall.settings.tables_per_connection));
  }
}

void Call::enter(Room& room, std::optional<Seq> since, Role role) const {
  const Table& table = room.table;
  const bool behind = since && *since < table.seq();
  const bool heard_before = std::ranges::count(session.tables, table.id()) != 0;
  if (!heard_before) session.tables.push_back(table.id());
  hall.rooms.listen(room, {session.id, player().id, !behind});

  JsonWriter json = begin_answer("joined");
  write_joined(json, room, role == Role::player ? table.seat_of(player().id) : std::nullopt);
  answer(json, [&context = hall, table_id = table.id(), behind, heard_before](Session& unanswered) {
    if (behind || !heard_before) stop_hearing(context, unanswered, table_id);
    if (behind) resume(context, unanswered);
  });
  if (behind) begin_catch_up(hall, session, table.id(), *since);
}

void bring_to_table(Context& hall, Session& session, Room& room) {
  const PlayerId& player = session.player.value().id;
  // Not while it catches up, which may be on a finished table.
  if (!session.catch_up) forget_finished_tables(hall, session);
  session.tables.push_back(room.table.id());
  hall.rooms.listen(room, {session.id, player});
  JsonWriter json;
  write_joined(json.begin_message("joined"), room, room.table.seat_of(player));
  hall.outbox.send(session.id, std::make_shared<const std::string>(json.end_object().take()));
}

void stop_hearing(Context& hall, Session& session, TableId table) {
  std::erase(session.tables, table);
  if (Room* room = hall.rooms.find(table)) hall.rooms.stop_listening(*room, session.id);
}

void resume(Context& hall, Session& session) {
  session.pause.reset();
  session.catch_up.reset();
  hall.transport.resume(session.id);
}

bool is_out_of_reach(Context& hall, const StoredTable& stored) {
  return !stored.ended && hall.rooms.find(stored.id) == nullptr;
}

Room& load_for_request(Context& hall, const StoredTable& stored) {
  if (is_out_of_reach(hall, stored)) throw Refusal::unavailable("the table cannot be reached");
  try {
    return hall.rooms.load(stored);
  } catch (const StoreError& error) {
    throw Refusal(ErrorCode::unavailable, error.what());
  }
}

void refuse_unknown_table(Context& hall, const Address& address, TableId table) {
  hall.guesses.spend(address, hall.now);
  throw Refusal(ErrorCode::no_such_table, "there is no table " + table.to_string());
}

}  // namespace dicehall
