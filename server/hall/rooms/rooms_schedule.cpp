// What Rooms does as time passes: it plays for the house and the clock, and clears tables away.

#include <algorithm>
#include <utility>

#include "server/hall/rooms/rooms.hpp"

namespace dicehall {
namespace {

/// How long a finished table keeps its subscribers, and a table without players its place.
constexpr Duration linger = std::chrono::minutes(10);

}  // namespace

std::optional<Time> Rooms::next_due() const {
  return alarms_.empty() ? std::nullopt : std::optional(alarms_.begin()->first);
}

void Rooms::tick() {
  // A room that is due again at once waits for the next tick, so that none can hog the thread.
  constexpr std::size_t max_rooms_at_once = 1000;
  std::vector<TableId> woken;
  while (next_due().value_or(Time::max()) <= now_ && woken.size() < max_rooms_at_once) {
    woken.push_back(alarms_.extract(alarms_.begin()).value().second);
  }
  for (const TableId id : woken) at(id).alarm.reset();
  for (const TableId id : woken) {
    Room& room = at(id);
    if (due(room) <= now_ && room.table.over()) {
      remove(room);
      continue;
    }
    if (due(room) <= now_) wake(room);
    schedule(room);
  }
}

void Rooms::restart_clocks() {
  for (auto& [id, room] : rooms_) room.table.clock().restart(now_);
}

/// An alarm is only ever made earlier. One that rings early costs a look; moving it on every
/// action would cost more.
void Rooms::schedule(Room& room) {
  const Time time = due(room);
  if (time >= room.alarm.value_or(Time::max())) return;
  if (room.alarm) alarms_.erase({*room.alarm, room.table.id()});
  alarms_.emplace(time, room.table.id());
  room.alarm = time;
}

Time Rooms::due(const Room& room) const {
  const Table& table = room.table;
  if (table.over()) {
    if (room.subscribers.empty()) return now_;
    const bool catching_up = !std::ranges::all_of(room.subscribers, &Subscriber::live);
    return (catching_up ? now_ : room.last_change) + linger;
  }
  if (reaches_limit(table.seq(), settings_.updates_per_table)) return now_;

  Time next = room.house_due.value_or(Time::max());
  for (const Seat seat : table.seats()) next = std::min(next, table.deadline(seat).value_or(next));
  if (next != Time::max() && !room.is_resting()) return next;
  return abandon_time(room);
}

Time Rooms::abandon_time(const Room& room) const {
  if (settings_.abandon_after == Duration{}) return Time::max();
  return room.last_change + (room.table.is_deserted() ? std::min(linger, settings_.abandon_after)
                                                      : settings_.abandon_after);
}

/// Does what made an unfinished room due.
void Rooms::wake(Room& room) {
  Table& table = room.table;
  if (reaches_limit(table.seq(), settings_.updates_per_table)) {
    publish_change(room, table.close("too_long", now_));
    return;
  }
  if (!room.is_resting()) {
    if (room.house_due.value_or(Time::max()) <= now_) play_for_the_house(room);
    for (const Seat seat : table.seats()) {
      if (table.deadline(seat).value_or(Time::max()) <= now_) {
        publish_action(room, table.time_out(seat, now_));
      }
    }
  }
  if (abandon_time(room) <= now_) publish_change(room, table.close("abandoned", now_));
}

/// Each bot that was due moves once, as the moves before its own have left the game.
void Rooms::play_for_the_house(Room& room) {
  room.house_due.reset();
  for (const HouseMove& was_due : std::vector(room.house_moves)) {
    const auto move = std::ranges::find(room.house_moves, was_due.seat, &HouseMove::seat);
    if (move == room.house_moves.end()) continue;
    publish_action(room, room.table.act(move->seat, {move->action}, now_));
  }
}

/// Call it whenever the game has changed. Nothing else asks a strategy.
void Rooms::plan_house_moves(Room& room) {
  const Table& table = room.table;
  room.house_moves.clear();
  for (const Seat seat : table.seats()) {
    const auto& who = table.occupant(seat);
    if (!who || !who->strategy || table.status() != Table::Status::playing) continue;
    const bool plays_solved =
        std::ranges::count(table.type().solved_strategies, *who->strategy) != 0;
    const auto solution = plays_solved ? solution_for(room) : nullptr;
    if (auto action = table.game().choose(seat, *who->strategy, solution.get()))
      room.house_moves.push_back({seat, std::move(*action)});
  }
  if (room.house_moves.empty()) {
    room.house_due.reset();
  } else if (!room.house_due) {
    room.house_due = now_ + (room.has_human() ? settings_.bot_delay : Duration{});
  }
}

/// Null while it is being worked out. A room does not hold on to it, so the cache bounds the
/// memory.
SolverQueue::Solved Rooms::solution_for(Room& room) {
  const Puzzle puzzle = room.table.game().puzzle();
  auto solution = solver_.find(puzzle.key);
  if (solution || std::exchange(room.awaits_solution, true)) return solution;
  solver_.solve(puzzle, [this, id = room.table.id()](const SolverQueue::Solved& /*solution*/) {
    if (Room* waiting = find(id)) {
      waiting->awaits_solution = false;
      plan_house_moves(*waiting);
      schedule(*waiting);
    }
  });
  return nullptr;
}

}  // namespace dicehall
