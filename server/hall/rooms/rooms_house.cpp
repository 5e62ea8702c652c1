// How Rooms plays for the house and the clock.

#include <algorithm>

#include "server/hall/rooms/rooms.hpp"

namespace dicehall {

/// Call it whenever the game has changed. Nothing else asks a strategy.
void Rooms::plan_house_moves(Room& room) {
  const Table& table = room.table;
  bool needs_policy = false;
  room.house_moves.clear();
  for (const Seat seat : table.seats()) {
    const auto& who = table.occupant(seat);
    if (!who || !who->strategy || table.status() != Table::Status::playing) continue;
    if (!room.policy && !room.is_resting() && !room.is_dormant &&
        table.type().strategy(*who->strategy)->solved) {
      needs_policy = true;
      seek_policy(room);
    }
    if (table.game().actions(seat).empty()) continue;
    if (auto action = table.game().choose(seat, *who->strategy, room.policy.get()))
      room.house_moves.push_back({seat, std::move(*action)});
  }
  if (!needs_policy) room.awaited_policy.reset();
  if (room.house_moves.empty()) {
    room.house_due.reset();
  } else if (!room.house_due) {
    room.house_due = now_ + (room.has_human() ? settings_.bot_delay : Duration{});
  }
}

void Rooms::seek_policy(Room& room) {
  if (room.awaited_policy) return;
  const Puzzle puzzle = room.table.game().puzzle();
  if (const auto solution = solver_.find(puzzle.key)) {
    room.policy = solution->policy();
    return;
  }
  room.awaited_policy = solver_.solve(puzzle, {{room.payer, room.table.creator()},
                                               [this, &room](const SolverQueue::Solved& solution) {
                                                 room.policy = solution->policy();
                                                 plan_house_moves(room);
                                                 schedule(room);
                                               }});
}

Time Rooms::next_move(const Room& room) const {
  Time next = room.house_due.value_or(Time::max());
  for (const Seat seat : room.table.seats())
    next = std::min(next, room.table.deadline(seat).value_or(next));
  return next == Time::max() || room.is_resting() ? Time::max() : next;
}

Tab Rooms::house_tab(const Room& room) const {
  const bool is_attended = room.is_attended();
  return {room.payer, is_attended ? "house" : "house alone",
          is_attended ? Tab::Sort::move : Tab::Sort::background,
          std::hash<PlayerId>()(room.table.creator()), room.table.id()};
}

Async<> Rooms::play_in_turn(TableId id) {
  const bool is_attended = at(id).waits_as_attended.emplace(at(id).is_attended());
  const auto play = [this, id](Gate::Pass& /*pass*/) -> Async<> {
    Room* room = find(id);
    if (room != nullptr && !room->table.over() && !room->is_resting() && outbox_.is_available())
      play_what_is_due(*room);
    co_return;
  };
  const Tab tab = house_tab(at(id));
  try {
    co_await gate_.admit(tab, play);
  } catch (const Gate::Overdue& /*so it goes to the back*/) {
  }
  if (Room* room = find(id); room != nullptr && room->waits_as_attended == is_attended) {
    room->waits_as_attended.reset();
    schedule(*room);
  }
}

void Rooms::play_what_is_due(Room& room) {
  Table& table = room.table;
  if (room.house_due.value_or(Time::max()) <= now_) {
    room.house_due.reset();
    // Each bot that was due moves once, as the moves before its own have left the game.
    for (const HouseMove& was_due : std::vector(room.house_moves)) {
      const auto move = std::ranges::find(room.house_moves, was_due.seat, &HouseMove::seat);
      if (move != room.house_moves.end())
        publish_action(room, table.act(move->seat, {move->action}, now_));
    }
  }
  for (const Seat seat : table.seats()) {
    if (table.deadline(seat).value_or(Time::max()) > now_) continue;
    chronicle_.note("table_timed_out", "table", table.id(), "seat", seat, "player",
                    table.occupant(seat)->player);
    publish_action(room, table.time_out(seat, now_));
  }
}

}  // namespace dicehall
