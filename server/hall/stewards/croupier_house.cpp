// How a Croupier plays for the house and the clock.

#include <algorithm>

#include "server/hall/stewards/croupier.hpp"

namespace dicehall {

/// Where stalling loses, others are waiting for the game.
bool Croupier::may_rest() const {
  return table_.absence_rules().stalling != AbsenceRules::Cost::loses && !table_.is_attended();
}

/// Call it whenever the game has changed. Nothing else asks a strategy.
void Croupier::plan_house_moves() {
  bool needs_policy = false;
  house_moves_.clear();
  for (const Seat seat : table_.seats()) {
    const auto& who = table_.occupant(seat);
    if (!who || !who->strategy || table_.status() != Status::playing || table_.is_paused())
      continue;
    if (!policy_ && !is_resting() && !room_.is_dormant &&
        table_.type().strategy(*who->strategy)->solved) {
      needs_policy = true;
      seek_policy();
    }
    if (table_.game().ask(&Game::actions, seat).empty()) continue;
    if (auto action = table_.game().ask(&Game::house_move, seat, *who->strategy, policy_.get(),
                                        table_.cup_of(seat)))
      house_moves_.push_back({seat, std::move(*action)});
  }
  if (!needs_policy) awaited_policy_.reset();
  if (house_moves_.empty()) {
    house_due_.reset();
  } else if (!house_due_) {
    house_due_ = now() + thinking_time();
  }
}

/// The plain view has no animation to fill the time, and tells how a turn ended before the next.
Duration Croupier::thinking_time() const {
  if (!table_.has_human()) return {};
  // A player who is to move can look at lifted cups for as long as they like.
  if (table_.has_just_lifted() && std::ranges::none_of(table_.seats(), [this](Seat seat) {
        return table_.has_player(seat) && table_.game().ask(&Game::awaits, seat);
      }))
    return hall_.environment.settings.bot_delay * 8;
  const auto& view = table_.type().view;
  const bool goes_on = table_.last_mover() == house_moves_.front().seat;
  return hall_.environment.settings.bot_delay * (view && view->script ? 1 : goes_on ? 2 : 3);
}

void Croupier::seek_policy() {
  if (awaited_policy_) return;
  const Puzzle puzzle = table_.game().ask(&Game::puzzle);
  if (const auto solution = hall_.solver.find(puzzle.key)) {
    take_policy(*solution);
    return;
  }
  const auto go_on = [this](const SolverQueue::Solved& solution) {
    take_policy(*solution);
    plan_house_moves();
    hall_.rooms.schedule(room_);
  };
  awaited_policy_ = hall_.solver.solve(puzzle, {{room_.payer, table_.creator()}, go_on});
}

void Croupier::take_policy(const Solution& solution) {
  policy_ = table_.game().ask([&](const Game& /*game*/) { return solution.policy(); });
}

Time Croupier::next_move() const {
  Time next = house_due_.value_or(Time::max());
  for (const Seat seat : table_.seats())
    next = std::min(next, table_.deadline(seat).value_or(next));
  return next == Time::max() || is_resting() ? Time::max() : next;
}

Tab Croupier::tab() const {
  const bool is_attended = table_.is_attended();
  return {room_.payer, is_attended ? "house" : "house alone",
          is_attended ? Tab::Sort::move : Tab::Sort::background,
          std::hash<PlayerId>()(table_.creator()), table_.id()};
}

/// A player who has come back need not wait with the tables that nobody attends.
bool Croupier::is_at_the_gate() const {
  return waits_as_attended_ && *waits_as_attended_ == table_.is_attended();
}

Async<> Croupier::play_in_turn() {
  const bool is_attended = waits_as_attended_.emplace(table_.is_attended());
  const auto play = [this](Gate::Pass& /*pass*/) -> Async<> {
    if (!table_.over() && !is_resting() && hall_.outbox.is_available()) play_what_is_due();
    co_return;
  };
  const Tab own_tab = tab();
  try {
    co_await hall_.gate.admit(own_tab, play);
  } catch (const Gate::Overdue& /*so it goes to the back*/) {
  }
  if (waits_as_attended_ != is_attended) co_return;
  waits_as_attended_.reset();
  hall_.rooms.schedule(room_);
}

std::string Croupier::play(const HouseMove& move) try {
  return table_.act(move.seat, {move.action}, now());
} catch (const std::runtime_error& refusal) {
  table_.game().fail(
      std::runtime_error(std::string("the house's move is refused: ") + refusal.what()));
  return table_.close_for_its_fault(now());
}

void Croupier::play_what_is_due() {
  if (house_due_.value_or(Time::max()) <= now()) {
    house_due_.reset();
    // Each bot that was due moves once, as the moves before its own have left the game.
    for (const HouseMove& was_due : std::vector(house_moves_)) {
      const auto move = std::ranges::find(house_moves_, was_due.seat, &HouseMove::seat);
      if (move != house_moves_.end()) hall_.rooms.publish_action(room_, play(*move));
    }
  }
  for (const Seat seat : table_.seats()) {
    if (table_.deadline(seat).value_or(Time::max()) > now()) continue;
    hall_.chronicle.note("table_timed_out", "table", table_.id(), "seat", seat, "player",
                         table_.occupant(seat)->player);
    hall_.rooms.publish_action(room_, table_.time_out(seat, now()));
  }
}

}  // namespace dicehall
