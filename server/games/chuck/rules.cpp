#include "server/games/chuck/rules.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "protocol/refusal.hpp"

namespace dicehall::chuck {
namespace {

Settled settle(Gambler& gambler, Seat seat, const Roll& roll) {
  Settled settled{.seat = seat, .staked = gambler.stake()};
  for (const Bet bet : gambler.bets) settled.paid += payout(bet, roll);
  if (settled.staked > 0) settled.result = settled.paid > 0 ? Result::won : Result::lost;

  gambler.credits = std::min(gambler.credits - settled.staked + settled.paid, max_credits);
  gambler.bets.clear();
  gambler.ready = false;
  gambler.last = Outcome{roll, settled.result};
  return settled;
}

void name_winners(State& state, Events& events) {
  Credits most = 0;
  for (const auto& gambler : state.seats) {
    if (gambler) most = std::max(most, gambler->credits);
  }
  for (const Seat seat : first_seats(state.seats.size())) {
    const auto& gambler = state.seats[seat.index];
    if (!gambler || gambler->credits != most) continue;
    state.winners.push_back(seat);
    events.emplace_back(Noted{"won", seat});
  }
}

}  // namespace

bool State::anyone_ready() const {
  return std::ranges::any_of(seats, [](const auto& gambler) { return gambler && gambler->ready; });
}

bool State::dice_are_due() const {
  return anyone_ready() && std::ranges::none_of(seats, [](const auto& gambler) {
           return gambler && gambler->holds_up_the_roll();
         });
}

void sit(State& state, Seat seat, const std::string& player) {
  Gambler gambler{.player = player};
  if (const auto kept = state.departed.extract(player)) {
    gambler.credits = kept.mapped();
  } else if (state.departed.size() >= max_players_ever) {
    throw Refusal(ErrorCode::table_full,
                  fmt::format("this table keeps the balances of {} players who left, and takes "
                              "no new ones",
                              max_players_ever));
  }
  state.seats.at(seat.index) = gambler;
}

void stand(const Rules& rules, State& state, Seat seat) {
  if (!rules.top_up) state.departed[state.at(seat).player] = state.at(seat).credits;
  state.seats.at(seat.index).reset();
}

void set_bet(State& state, Seat seat, Bet bet, bool placed, Events& events) {
  auto& bets = state.at(seat).bets;
  const bool changed = placed ? bets.insert(bet).second : bets.erase(bet) != 0;
  if (changed) events.emplace_back(BetChanged{seat, bet, placed});
}

void clear_bets(State& state, Seat seat, Events& events) {
  if (state.at(seat).bets.empty()) return;
  state.at(seat).bets.clear();
  events.emplace_back(Noted{"bets_cleared", seat});
}

void add_credits(State& state, Seat seat, Credits amount, Events& events) {
  Credits& credits = state.at(seat).credits;
  const Credits added = std::clamp<Credits>(amount, 0, max_credits - credits);
  credits += added;
  if (added > 0) events.emplace_back(CreditsAdded{seat, added});
}

void reset(State& state, Seat seat, Events& events) {
  state.at(seat) = Gambler{.player = state.at(seat).player};
  events.emplace_back(Noted{"reset", seat});
}

void sit_out(State& state, Seat seat, Events& events) {
  state.at(seat).sitting_out = true;
  events.emplace_back(Noted{"sat_out", seat});
}

void get_ready(State& state, Seat seat, Events& events) {
  state.at(seat).ready = true;
  events.emplace_back(Noted{"ready", seat});
}

void play_round(const Rules& rules, State& state, const Roll& roll, Events& events) {
  state.dice = roll;
  events.emplace_back(Rolled{roll});
  for (const Seat seat : first_seats(state.seats.size())) {
    auto& gambler = state.seats[seat.index];
    if (gambler && gambler->ready) events.emplace_back(settle(*gambler, seat, roll));
  }
  if (++state.rounds_played == rules.rounds) name_winners(state, events);
}

}  // namespace dicehall::chuck
