#include "server/hall/matchmaking/match_queue.hpp"

#include <algorithm>

#include "server/hall/table/table.hpp"

namespace dicehall {

void MatchQueue::add(Matchmaker::Seeker seeker) {
  // A longer queue is gone through only at each tick, however many come to it.
  constexpr std::size_t short_queue = 16;
  seeker.tab = gate_.tab();
  enqueue(std::move(seeker));
  if (size() <= short_queue) make_matches();
}

void MatchQueue::enqueue(Matchmaker::Seeker seeker) {
  const ConnectionId own = seeker.connection;
  const auto replaced = matchmaker_.add(std::move(seeker));
  if (!replaced || replaced == own) return;
  outbox_.send(*replaced, Message::of(message_text(message::Unqueued{"replaced"})));
}

std::optional<Time> MatchQueue::next_due() const {
  return size() == 0 ? std::nullopt : std::optional(next_matching_);
}

void MatchQueue::tick() {
  if (next_matching_ > environment_.now) return;
  next_matching_ = environment_.now + std::chrono::milliseconds(250);
  make_matches();
}

void MatchQueue::make_matches() {
  if (rooms_.is_at_table_limit()) return;
  for (Matchmaker::Match& match : matchmaker_.take_matches(environment_.now)) {
    const auto open = [&] { openings_.add(open_table(std::move(match))); };
    gate_.measure(match.front().tab, open);
  }
}

TableSetup MatchQueue::plan_table(const Matchmaker::Match& match) const {
  const auto& first = match.front();
  TableSetup setup{.id = TableId::from_random(environment_.random()),
                   .type = match.back().game,  // Whoever came later has its later script.
                   .options = JsonValue::parse("{}"),
                   .turn_time = environment_.settings.turn_time,
                   .rated = match.size() == 2};
  for (const auto& seeker : match) setup.seats.emplace_back(occupant_of(seeker.player));
  if (!setup.rated) {
    setup.seats.emplace_back(house_occupant(first.house.value()));
    setup.turn_time = first.house_turn_time.value_or(setup.turn_time);
  }
  // The first seat has a small edge, so a coin gives it.
  if (environment_.random()[0] % 2 == 0) std::swap(setup.seats[0], setup.seats[1]);
  return setup;
}

Async<> MatchQueue::open_table(Matchmaker::Match match) {
  const TableSetup setup = plan_table(match);
  const bool id_is_free = co_await is_free(setup.id);
  const std::size_t gone = std::erase_if(match, [&](const Matchmaker::Seeker& seeker) {
    const Session* session = sessions_.find(seeker.connection);
    return session == nullptr || !session->player();
  });
  if (!id_is_free || gone != 0) {
    for (const auto& seeker : match) enqueue(seeker);
    co_return;
  }
  Room& room = rooms_.open(std::make_unique<Table>(setup, match.front().player.id,
                                                   environment_.random(), environment_.now),
                           {}, {}, match.front().address);
  // Both subscribe before either is told, so that neither is shown as away.
  for (const auto& seeker : match)
    rooms_.subscribe_quietly(room, {seeker.connection, seeker.player.id});
  for (const auto& seeker : match) tell_of_match(seeker, room);
}

Async<bool> MatchQueue::is_free(TableId id) {
  try {
    const auto has_ended = co_await outbox_.look_up(&Queries::has_ended, id);
    co_return !has_ended.has_value() && rooms_.find(id) == nullptr;
  } catch (const Refusal& /*unavailable*/) {
    co_return false;
  }
}

void MatchQueue::tell_of_match(const Matchmaker::Seeker& seeker, Room& room) {
  rooms_.unsubscribe_from_finished(seeker.connection);
  rooms_.subscribe(room,
                   {.connection = seeker.connection, .player = seeker.player.id, .sees_cup = true},
                   seeker.address);
  const message::Joined joined = rooms_.joined(room, room.activity->seat_of(seeker.player.id));
  outbox_.send(seeker.connection, Message::of(message_text(joined)));
}

}  // namespace dicehall
