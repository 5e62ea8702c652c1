#include "server/games/chuck/rules.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "protocol/refusal.hpp"

namespace dicehall::chuck {
namespace {

Settled settle(const Rules& rules, Gambler& gambler, Seat seat, const Roll& roll) {
  Settled settled{.seat = seat, .staked = gambler.stake()};
  for (const Bet bet : gambler.bets) settled.paid += payout(bet, roll);
  if (settled.staked > 0) settled.result = settled.paid > 0 ? Result::won : Result::lost;

  gambler.credits = std::min(gambler.credits - settled.staked + settled.paid, max_credits);
  gambler.last = Outcome{roll, settled.result};
  if (rules.version >= 2) {
    settled.winning_bets.emplace();
    for (const Bet bet : gambler.bets) {
      if (payout(bet, roll) > 0) settled.winning_bets->emplace_back(name_of(bet));
    }
    gambler.last =
        Outcome{roll, settled.result, settled.paid - settled.staked, settled.winning_bets};
  }
  gambler.bets.clear();
  gambler.ready = false;
  return settled;
}

void name_winners(State& state, Events& events) {
  Credits most = 0;
  for (const auto& gambler : state.seats) {
    if (gambler && !gambler->too_late) most = std::max(most, gambler->credits);
  }
  for (const Seat seat : first_seats(state.seats.size())) {
    const auto& gambler = state.seats[seat.index];
    if (gambler && gambler->too_late) events.emplace_back(Noted{"too_late", seat});
    if (!gambler || gambler->too_late || gambler->credits != most) continue;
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

std::optional<JsonValue> sit(const Rules& rules, State& state, Seat seat,
                             const std::string& player) {
  Gambler gambler{.player = player};
  const auto kept = state.departed.extract(player);
  if (kept) {
    gambler.credits = kept.mapped().credits;
    gambler.rounds_seated = kept.mapped().rounds_seated;
  } else if (state.departed.size() >= max_players_ever) {
    throw Refusal(ErrorCode::table_full,
                  fmt::format("this table keeps the balances of {} players who left, and takes "
                              "no new ones",
                              max_players_ever));
  }
  gambler.too_late =
      rules.version >= 2 && rules.rounds &&
      2 * (gambler.rounds_seated + *rules.rounds - state.rounds_played) < *rules.rounds;
  state.seats.at(seat.index) = gambler;
  return kept ? kept.mapped().statistics : std::nullopt;
}

void stand(const Rules& rules, State& state, Seat seat, const JsonValue& statistics) {
  const Gambler& gambler = state.at(seat);
  if (!rules.top_up)
    state.departed[gambler.player] = {gambler.credits, gambler.rounds_seated, statistics};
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
    if (!gambler) continue;
    ++gambler->rounds_seated;
    if (gambler->ready) {
      events.emplace_back(settle(rules, *gambler, seat, roll));
    } else if (rules.version >= 2) {
      gambler->last.reset();
    }
  }
  if (++state.rounds_played == rules.rounds) name_winners(state, events);
}

}  // namespace dicehall::chuck
