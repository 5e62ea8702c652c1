#include "server/hall/table/review.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "protocol/events.hpp"

namespace dicehall {
namespace {

/// For each seat, the update from which the house has had it.
std::array<Seq, 2> house_since(std::array<bool, 2> is_house,
                               const std::vector<message::Update>& updates) {
  std::array<Seq, 2> since{is_house[0] ? 0 : INT64_MAX, is_house[1] ? 0 : INT64_MAX};
  for (const message::Update& update : updates) {
    for (const JsonValue& told : update.events) {
      if (const auto seated = read_if<event::Seated>(told); seated && seated->is_house())
        since.at(seated->seat.index) = update.seq;
    }
  }
  return since;
}

/// By seat, and by the name of the kind of mover.
using MoversShares = std::map<std::pair<std::size_t, std::string_view>, message::Share>;

message::Share& share_of(MoversShares& shares, Seat seat, Mover by) {
  return shares.try_emplace({seat.index, to_string(by)}, message::Share{seat, by}).first->second;
}

void add_up(const MoversShares& shares, message::Analysis& review) {
  review.shares.emplace();
  review.luck = review.given_away = message::Chances{};
  for (const auto& [whose, share] : shares) {
    review.shares->push_back(share);
    review.luck->at(share.seat.index) += share.luck;
    review.given_away->at(share.seat.index) += share.given_away;
  }
}

}  // namespace

message::Analysis review_of(TableId table, const Solution& solution, std::array<bool, 2> is_house,
                            const std::vector<std::string>& log) {
  std::vector<message::Update> updates;
  updates.reserve(log.size());
  for (const std::string& text : log)
    updates.push_back(read_as<message::Update>(JsonValue::parse(text)));
  const auto since = house_since(is_house, updates);
  message::Analysis review{table, std::ssize(log), solution.opening_chances(), solution.is_exact()};
  review.opening = review.chances;
  review.actions.emplace();
  MoversShares shares;
  int turn = 0;
  std::optional<JsonValue> state;
  for (const message::Update& update : updates) {
    const auto state_before = std::exchange(state, update.state);
    if (!update.cause) continue;
    const auto holder_of = [&](Seat seat) {
      return update.seq >= since.at(seat.index) ? Mover::house : Mover::player;
    };
    const Seat mover = update.cause->seat;
    const Mover by = update.cause->timeout ? Mover::clock : holder_of(mover);
    const message::Chances before = std::exchange(review.chances, solution.chances(update.state));
    const auto gain = [&](Seat seat) {
      return review.chances.at(seat.index) - before.at(seat.index);
    };
    message::ReviewedAction action{update.seq,    turn, mover, by, update.cause->action.name,
                                   review.chances};
    if (update.has_roll()) {
      action.turn = ++turn;
      for (const Seat seat : first_seats(2))
        share_of(shares, seat, holder_of(seat)).luck += gain(seat);
    } else {
      action.cost = std::max(0.0, -gain(mover));
      action.state = state_before;
      share_of(shares, mover, by).given_away += *action.cost;
    }
    review.actions->push_back(std::move(action));
  }
  add_up(shares, review);
  return review;
}

}  // namespace dicehall
