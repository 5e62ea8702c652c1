#include "server/hall/requests/entry.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace dicehall {
namespace {

message::Joined joined(const Request& request, const Room& room, const Entry& entry,
                       Entrant entrant) {
  message::Joined joined = request.rooms().joined(
      room,
      entrant == Entrant::player ? room.activity->seat_of(request.player().id) : std::nullopt);
  if (!entry.since) return joined;
  auto& chat = joined.chat.emplace();
  for (const ChatLine& line : room.chat) {
    if (!line.is_erased()) chat.push_back(room.message_of(line));
  }
  return joined;
}

/// Moves `sent` on, and says whether the subscriber is live. The room stays in memory until then.
Async<bool> send_page(const Request& request, TableId table, Seq since, Seq& sent) {
  Room& room = request.rooms().at(table);
  const Seq last = std::min(sent + updates_per_page, room.activity->seq());
  Subscriber& subscriber = *room.subscriber(request.connection());
  const bool is_live = subscriber.live = last == room.activity->seq();
  const auto cup = is_live ? room.cup_for(subscriber, since) : std::nullopt;
  const bool ends_the_table = is_live && room.activity->over();
  // The last page takes its place in the outbox now, ahead of every update still to be made.
  auto reading = is_live && !ends_the_table
                     ? request.outbox().look_up(&Queries::updates, table, sent, last)
                     : request.services().reader.query(&Queries::updates, table, sent, last);
  const auto page = co_await reading;
  if (std::ssize(page) != last - sent)
    throw Refusal(ErrorCode::no_such_table, "the table's log has expired");
  for (const std::string& update : page)
    request.outbox().send_at_once(request.connection(), update, Pace::catching_up);
  if (cup) request.outbox().send_at_once(request.connection(), *cup, Pace::catching_up);
  sent = last;
  co_return is_live;
}

Async<> catch_up(Request& request, TableId table, Seq since) {
  Seq sent = since;
  bool is_live = co_await send_page(request, table, since, sent);
  request.step_aside();
  const auto send_next = [&]() -> Async<> {
    is_live = co_await send_page(request, table, since, sent);
  };
  while (true) {
    co_await request.services().sessions.until_drained(request.session());
    if (is_live) break;
    co_await request.through_gate(request.tab("download", table, Tab::Sort::background), send_next);
  }
}

/// The request has had its answer, so the error has no `re`. That would leave a player waiting for
/// ever, so at an unfinished table the client is made to come back, and then to join afresh.
void give_up_catching_up(const Request& request, TableId table, const Refusal& refusal) {
  Room* room = request.rooms().find(table);
  request.rooms().unsubscribe(request.connection(), table);
  request.outbox().send_at_once(request.connection(), refusal.to_message({}), Pace::prompt);
  if (room == nullptr || room->activity->over()) return;
  if (refusal.code() != ErrorCode::rate_limited) room->earliest_since = room->activity->seq();
  request.services().sessions.expel(request.connection(), "a catch-up has failed");
}

}  // namespace

Entry check_entry(const Request& request, const Room& room, request::Backlog backlog,
                  bool passive) {
  const Activity& activity = *room.activity;
  auto since = backlog.since;
  if (!since && backlog.recent)
    since = std::max(activity.seq() - backlog.recent->value, room.earliest_since);
  if (since > activity.seq()) {
    throw Refusal(ErrorCode::bad_since,
                  fmt::format("`since` is {}, but the table is at {}; join afresh, without `since`",
                              *since, activity.seq()));
  }
  if (since && *since < room.earliest_since) {
    throw Refusal(ErrorCode::bad_since,
                  "the server cannot get at the updates after `since`; join afresh, without it");
  }
  request.rooms().require_subscription_allowed(request.connection(), room.id(), passive);
  return {since, request.rooms().is_subscribed(request.connection(), room.id()), passive};
}

Reply enter(Request& request, Room& room, Entry entry, Entrant entrant) {
  Services& services = request.services();
  const TableId table = room.id();
  const Seq since = entry.since.value_or(room.activity->seq());
  const bool is_behind = since < room.activity->seq();
  services.rooms.subscribe(room,
                           {request.connection(), request.player().id, !is_behind, entry.passive,
                            entrant == Entrant::player},
                           request.session().address());
  request.answer(joined(request, room, entry, entrant), {}, [=, &services](Session& unanswered) {
    if (is_behind || !entry.was_subscribed) services.rooms.unsubscribe(unanswered.id(), table);
    if (is_behind) services.sessions.cancel_request(unanswered);
  });
  if (!is_behind) co_return;

  try {
    co_await catch_up(request, table, since);
  } catch (const Refusal& refusal) {
    give_up_catching_up(request, table, refusal);
  }
}

}  // namespace dicehall
