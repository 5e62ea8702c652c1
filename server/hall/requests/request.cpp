#include "server/hall/requests/request.hpp"

#include <fmt/format.h>

#include "common/text/text.hpp"

namespace dicehall {
namespace {

/// Whether finding the table could be a lucky guess.
bool is_secret_from(const Session& session, Room& room) {
  if (!session.player()) return false;
  return !room.activity->is_listed() && !room.activity->involves(session.player()->id) &&
         room.subscriber(session.id()) == nullptr;
}

}  // namespace

Async<std::reference_wrapper<Room>> Request::room(TableId table) const {
  Room* found = rooms().find(table);
  if (found == nullptr) found = co_await wait_for(rooms().load(table));
  if (found == nullptr) co_await wait_for(refuse_unknown_table(services_, payer(), table));
  if (is_secret_from(session_, *found)) limiter().require_guesses_left(payer());
  co_return *found;
}

JsonWriter Request::begin_answer(std::string_view type) const {
  JsonWriter json;
  json.begin_message(type).optional_field("re", id());
  return json;
}

void Request::answer(Message message, std::function<void(Session&)> undo) const {
  outbox().answer(reply_to_, std::move(message), for_session(std::move(undo)));
}

void Request::begin() {
  // An operator may be needed most when the disk is full.
  if (!(session_.is_operator() ? outbox().keeps_up() : outbox().is_available()))
    throw outbox().unavailability();
  if (services_.sessions.is_deleted(session_))
    throw Refusal(ErrorCode::bad_token, "the player has been deleted");
  has_begun_ = true;
}

Tab Request::tab(std::string kind, std::optional<TableId> table, Tab::Sort sort) const {
  return {session_.address(), std::move(kind), sort,
          session_.player() ? std::hash<PlayerId>()(player().id) : 0, table};
}

Async<> Request::through_gate(Tab tab, std::function<Async<>()> work) {
  if (session_.is_operator()) return work();
  return services_.gate.admit(std::move(tab), [this, work = std::move(work)](Gate::Pass& pass) {
    if (pass_ == nullptr) pass_ = &pass;
    return work();
  });
}

Async<> Request::or_refuse(Reply handler) const {
  try {
    co_await handler;
  } catch (const Refusal& refusal) {
    refuse(refusal);
  } catch (const JsonError& error) {
    refuse(Refusal(error));
  }
}

void Request::promise_answer() const {
  outbox().promise_answer(reply_to_,
                          for_session([&sessions = services_.sessions](Session& waiting) {
                            sessions.cancel_request(waiting);
                          }));
}

void Request::refuse(const Refusal& refusal) const {
  if (has_begun_ || outbox().is_available()) {
    outbox().refuse(reply_to_, refusal);
  } else {
    outbox().refuse_at_once(reply_to_, refusal);
  }
}

std::function<void()> Request::for_session(std::function<void(Session&)> undo) const {
  if (!undo) return {};
  return [&sessions = services_.sessions, id = connection(), undo = std::move(undo)] {
    if (Session* still_there = sessions.find(id)) undo(*still_there);
  };
}

Async<> refuse_unknown_table(Services& services, Payer guesser, TableId table) {
  const bool has_expired = co_await services.reader.query(&Queries::is_in_a_history, table);
  if (has_expired)
    throw Refusal(ErrorCode::no_such_table, "table " + table.to_string() + " has expired");
  services.limiter.count_guess(guesser);
  throw Refusal(ErrorCode::no_such_table, "there is no table " + table.to_string());
}

void require_plain_text(std::string_view field, std::string_view text, std::size_t longest) {
  if (is_plain_text(text, limit_or_endless(longest))) return;
  const std::string problem =
      is_plain_text(text, SIZE_MAX) ? fmt::format("is too long: it can have {} characters", longest)
      : text.empty() || is_printable(text, SIZE_MAX)
          ? "is blank"
          : "has a line break or a hidden character in it; try typing it in, and not pasting";
  throw Refusal(ErrorCode::bad_request, fmt::format("`{}` {}", field, problem));
}

}  // namespace dicehall
