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
        table.type().strategy(*who->strategy)->is_solved) {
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

/// Makes the moves that are due, or else sets `next_turn`.
void Rooms::play_when_paid_for(Room& room) {
  if (!room.next_turn) {
    const auto lane = room.is_attended() ? Pacer::Lane::house : Pacer::Lane::house_alone;
    const Time turn = pacer_.book(lane, room.payer, std::exchange(room.last_cost, 0));
    // Rooms that have to wait are woken together, and share a commit.
    using Beats = std::chrono::duration<std::int64_t, std::ratio<1, 20>>;
    room.next_turn = turn == now_ ? now_ : Time(std::chrono::ceil<Beats>(turn));
  }
  if (*room.next_turn > now_) return;
  room.next_turn.reset();

  Table& table = room.table;
  const auto publish_at_a_cost = [&](std::string update) {
    room.last_cost += room.cost_of(update.size());
    publish_action(room, std::move(update));
  };
  if (room.house_due.value_or(Time::max()) <= now_) {
    room.house_due.reset();
    // Each bot that was due moves once, as the moves before its own have left the game.
    for (const HouseMove& was_due : std::vector(room.house_moves)) {
      const auto move = std::ranges::find(room.house_moves, was_due.seat, &HouseMove::seat);
      if (move != room.house_moves.end())
        publish_at_a_cost(table.act(move->seat, {move->action}, now_));
    }
  }
  for (const Seat seat : table.seats()) {
    if (table.deadline(seat).value_or(Time::max()) > now_) continue;
    chronicle_.note("table_timed_out", "table", table.id(), "seat", seat, "player",
                    table.occupant(seat)->player);
    publish_at_a_cost(table.time_out(seat, now_));
  }
}

}  // namespace dicehall
