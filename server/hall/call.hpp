#pragma once

#include "server/hall/context.hpp"

namespace dicehall {

/// One request being served. Its handler answers once, defers once, or throws a Refusal.
struct Call {
  enum class Role : std::uint8_t { player, spectator };

  Context& hall;
  Session& session;
  RequestId id;

  /// Only after `hello`.
  const Player& player() const { return session.player.value(); }

  /// Opens the direct answer, which `answer` closes and sends.
  JsonWriter begin_answer(std::string_view type) const;
  void answer(JsonWriter& json, std::function<void(Session&)> undo = {}) const;
  void refuse(const Refusal& refusal) const;

  /// Holds the connection's later requests back, runs `query` on the store, and goes on with
  /// `then(call, result)`.
  template <class Query, class Then>
  void after_read(Query query, Then then) const {
    const std::uint64_t pause = defer();
    hall.outbox.read(std::move(query), [&context = hall, connection = session.id, request = id,
                                        pause, then = std::move(then)](auto result) {
      Session* waiting = context.session(connection);
      if (waiting == nullptr || waiting->pause != pause) return;
      waiting->pause.reset();
      const Call call{context, *waiting, request};
      try {
        then(call, std::move(result));
      } catch (const Refusal& refusal) {
        call.refuse(refusal);
      } catch (const JsonError& error) {
        call.refuse(Refusal(error));
      }
      if (!waiting->pause) context.transport.resume(connection);
    });
  }

  /// Goes on with `then(call, room, request)` once `request.table` is in memory.
  template <class Request, class Then>
  void at_table(const Request& request, Then then) const;

  /// Makes the connection hear the room, and answers with `joined` and the updates after `since`.
  void enter(Room& room, std::optional<Seq> since = {}, Role role = Role::player) const;
  /// Throws a Refusal if `enter` cannot be called so.
  void check_entry(const Table& table, std::optional<Seq> since) const;

 private:
  std::uint64_t defer() const;
};

/// Like `Call::enter`, for a player who has not just asked.
void bring_to_table(Context& hall, Session& session, Room& room);
void stop_hearing(Context& hall, Session& session, TableId table);
void resume(Context& hall, Session& session);

/// Unfinished, yet not in memory: another hall holds it, or it has ended since the store was read.
bool is_out_of_reach(Context& hall, const StoredTable& stored);
/// `Rooms::load`, but a damaged table fails the request and not the server.
Room& load_for_request(Context& hall, const StoredTable& stored);

/// Counts a wrong table id against the address, and throws the Refusal for it.
[[noreturn]] void refuse_unknown_table(Context& hall, const Address& address, TableId table);

template <class Request, class Then>
void Call::at_table(const Request& request, Then then) const {
  if (Room* room = hall.rooms.find(request.table)) {
    then(*this, *room, request);
    return;
  }
  after_read([table = request.table](Store& store) { return store.find_table(table); },
             [request, then](const Call& resumed, const std::optional<StoredTable>& stored) {
               if (!stored)
                 refuse_unknown_table(resumed.hall, resumed.session.address, request.table);
               then(resumed, load_for_request(resumed.hall, *stored), request);
             });
}

}  // namespace dicehall
