#include "server/games/slop/rules.hpp"

#include <algorithm>
#include <numeric>

namespace dicehall::slop {
namespace {

class Turn {
 public:
  Turn(const Rules& rules, State& state, Events& events)
      : rules_(rules), state_(state), events_(events), mover_(state.turn) {}

  void roll(std::vector<int> dice) {
    const int total = std::accumulate(dice.begin(), dice.end(), 0);
    ++state_.turns_played;
    events_.emplace_back(Rolled{mover_, std::move(dice), total});
    advance(total);
    if (state_.winner) return;
    if (rules_.toggle) {
      state_.phase = Phase::decide;
    } else {
      end();
    }
  }

  void decide(Decision decision) {
    const bool toggled = decision == Decision::toggle;
    if (toggled) state_.reversed = !state_.reversed;
    events_.emplace_back(Decided{mover_, toggled, state_.reversed});
    end();
  }

 private:
  void advance(int total) {
    const Square from = state_.position(mover_);
    const Square aim{from.number + total};
    if (rules_.finish == Finish::exact && aim > last_square) {
      events_.emplace_back(Overshot{mover_});
      return;
    }
    const Square reached = std::min(aim, last_square);
    place(mover_, reached, Moved{mover_, from, reached});
    if (rules_.knockback) knock_back_opponents(reached);
    if (state_.winner) return;
    if (is_shielded(total, reached)) {
      events_.emplace_back(Shielded{mover_, reached});
    } else {
      land(mover_);
    }
  }

  void knock_back_opponents(Square reached) {
    for (const Seat seat : first_seats(rules_.seats)) {
      if (seat == mover_ || state_.position(seat) != reached) continue;
      place(seat, reached.previous(), KnockedBack{seat, mover_, reached, reached.previous()});
      land(seat);
      if (state_.winner) return;
    }
  }

  bool is_shielded(int total, Square reached) const {
    if (!rules_.shield || total != rules_.dice) return false;
    const auto path = path_from(reached);
    return path && path->goes_down();
  }

  void land(Seat seat) {
    while (const auto path = path_from(state_.position(seat))) {
      place(seat, path->to, Traversed{seat, *path});
    }
    if (state_.position(seat) == last_square) {
      state_.winner = seat;
      state_.phase = Phase::over;
      events_.emplace_back(Won{seat});
    }
  }

  void end() {
    if (state_.turns_played == max_turns) {
      state_.phase = Phase::over;
      events_.emplace_back(Drawn{max_turns});
      return;
    }
    state_.phase = Phase::roll;
    state_.turn = rules_.after(mover_);
  }

  void place(Seat seat, Square square, auto how) {
    state_.positions[seat.index] = square;
    events_.emplace_back(how);
  }

  std::optional<Path> path_from(Square square) const {
    return rules_.board.path_from(square, state_.reversed);
  }

  const Rules& rules_;
  State& state_;
  Events& events_;
  Seat mover_;
};

}  // namespace

void roll(const Rules& rules, State& state, std::vector<int> dice, Events& events) {
  Turn(rules, state, events).roll(std::move(dice));
}

void decide(const Rules& rules, State& state, Decision decision, Events& events) {
  Turn(rules, state, events).decide(decision);
}

}  // namespace dicehall::slop
