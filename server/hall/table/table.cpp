#include "server/hall/table/table.hpp"

#include <fmt/format.h>

#include "protocol/refusal.hpp"

namespace dicehall {

Table::Table(const TableSetup& setup, PlayerId creator, const std::optional<Bytes32>& dice_key,
             Time now)
    : Activity({.kind = Kind::table,
                .id = setup.id,
                .game_name = setup.type->name,
                .rules_version = setup.rules_version.value_or(setup.type->version),
                .script = setup.type->script,
                .creator = std::move(creator),
                .is_private = setup.is_private,
                .is_lasting = setup.rated || setup.fixture},
               TableDice(setup.practice, dice_key, setup.seats.size())),
      type_(setup.type),
      absence_rules_(setup.absence_rules()),
      rated_(setup.rated),
      reserved_(setup.reserved),
      rematch_of_(setup.rematch_of),
      evening_(setup.evening ? std::make_unique<Evening>(*setup.evening) : nullptr),
      fixture_(setup.fixture ? std::make_unique<Fixture>(*setup.fixture) : nullptr),
      game_(*type_, setup.options, setup.seats.size(), rules_version()),
      seats_(setup.seats.size()),
      clock_(setup.turn_time, absence_rules_.timing_out == nothing) {
  for (const Seat seat : seats()) {
    seats_[seat.index].occupant = setup.seats[seat.index];
    if (type_->drop_in && occupant(seat))
      game_.attempt([&](Game& game) { game.sit(seat, occupant(seat)->player); });
  }
  if (is_full()) status_ = Status::playing;
  follow_the_game(now);
}

/// A long clock is for the whole turn, which lasts for as long as the same seats are awaited. With
/// stakes it is not, or one missed turn could be three timeouts.
void Table::follow_the_game(Time now) {
  std::int64_t period = game_.ask(&Game::clock_period);
  if (clock_.is_long() && absence_rules_.timing_out == nothing && !type_->drop_in &&
      seats_.size() > 1) {
    period = 0;
    for (const Seat seat : seats()) period = 2 * period + (is_held_up_by(seat) ? 1 : 0);
  }
  clock_.follow(period, now);
}

std::string Table::act(Seat seat, Move move, Time now) {
  require_playing();
  FairDice* fair = move.entropy ? dice_.fair() : nullptr;
  std::string replaced = fair != nullptr ? fair->exchange_entropy(seat, *move.entropy) : "";
  JsonWriter events = begin_events();
  const auto play = [&] {
    game_.attempt([&](Game& game) { game.play(seat, move.action, dice_.source(), events); });
  };
  try {
    minding_the_cups(std::cref(play));
  } catch (...) {
    if (fair != nullptr) fair->exchange_entropy(seat, std::move(replaced));
    throw;
  }
  clock_.note_presence(seat);
  Place& place = seats_[seat.index];
  place.timeouts = 0;
  place.last = LastAction{move.action, seq() + 1};
  if (move.seal) place.seal = *move.seal;
  return conclude_action(seat, std::move(move), false, events, now);
}

std::optional<Seq> Table::earlier_answer(Seat seat, std::int64_t step, const Action& action) const {
  const Place& place = seats_[seat.index];
  if (step == place.step) return {};
  if (step == place.step - 1 && place.last && place.last->action == action) return place.last->seq;
  throw Refusal(ErrorCode::stale_step,
                fmt::format("step {} is not open: the seat's next step is {}", step, place.step));
}

std::optional<Seat> Table::last_mover() const {
  for (const Seat seat : seats()) {
    if (seats_[seat.index].last && seats_[seat.index].last->seq == seq()) return seat;
  }
  return {};
}

JsonValue Table::options() const {
  return JsonValue::parse(game_.options());
}

std::optional<Time> Table::deadline(Seat seat) const {
  if (status_ != Status::playing || !has_player(seat) || !is_held_up_by(seat)) return {};
  if (absence_rules_.stalling == loses && type_->drop_in) return {};  // See `lapses_at`.
  if (is_held_for_creator() && seat == host()) return {};
  return clock_.deadline(seat);
}

message::TableSummary Table::summary() const {
  message::TableSummary summary = Activity::summary();
  for (const Place& place : seats_) summary.seats.push_back(place.occupant);
  summary.turn_seconds = clock_.limit().count();
  if (status_ == Status::open) summary.reserved.assign(reserved_.begin(), reserved_.end());
  return summary;
}

message::TableSettings Table::settings() const {
  return {summary(),    Written<JsonValue>(game_.options()),
          is_private(), is_practice(),
          rated_,       rematch_of_,
          evening(),    fixture_ ? std::optional(*fixture_) : std::nullopt,
          type_->sides};
}

void Table::write_statistics(JsonWriter& json) const {
  JsonWriter counted;
  game_.ask(&Game::write_statistics, counted);
  json.raw(game_.fault() != nullptr ? "[]" : counted.take());
}

message::Joined Table::joined(Time now) const {
  message::Joined joined = Activity::joined(now);
  joined.host = host();
  joined.analysis = game_.ask(&Game::is_solvable);
  if (const auto time = lapses_at(); time && status_ == Status::open) joined.come_by = shown(*time);
  if (!type_->drop_in) joined.leavers = leavers_.list();
  for (const Place& place : seats_) joined.seals.push_back(place.seal);
  JsonWriter guide;
  game_.ask(&Game::write_guide_fields, guide);
  if (game_.fault() == nullptr) joined.guide.text = guide.take();
  if (type_->script != nullptr) joined.description.emplace(type_->text);
  return joined;
}

std::string Table::conclude_action(Seat seat, Move move, bool timeout, JsonWriter& events,
                                   Time now) {
  return conclude(message::Cause{seat, std::move(move.action), seats_[seat.index].step++, move.id,
                                 std::move(move.entropy), std::move(move.seal), timeout},
                  events, now);
}

std::string Table::conclude(const std::optional<message::Cause>& cause, JsonWriter& events,
                            Time now) {
  if (game_.fault() != nullptr && !over()) return close_for_its_fault(now);
  if (game_.ask(&Game::over))
    end({game_.ask(&Game::winners), Ending::finished,
         BySeat<std::optional<int>>(game_.ask(&Game::scores))});
  follow_the_game(now);
  return write_update(cause, events, now);
}

std::string Table::close_for_its_fault(Time now) {
  dice_.take_proof();  // Of a roll that nobody is told.
  return close(Ending::fault, now);
}

BySeat<message::Turn> Table::waiting() const {
  BySeat<message::Turn> turns;
  for (const Seat seat : status_ == Status::playing && !is_paused() ? seats() : first_seats(0)) {
    message::Turn turn = game_.ask(&Game::turn_of, seat);
    if (turn.actions.empty()) continue;
    turn.step = seats_[seat.index].step;
    auto due = deadline(seat);
    if (!due && has_player(seat)) due = lapses_at();
    if (due) turn.deadline = shown(*due);
    turns.push_back(std::move(turn));
  }
  return turns;
}

void Table::require_playing() const {
  if (over()) throw Refusal(ErrorCode::illegal_action, "the game is over; you may ask for stats");
  if (status_ == Status::open) {
    throw Refusal(ErrorCode::not_your_turn,
                  "the game has not started; wait for the seats to fill, or for a `start`");
  }
  if (is_paused()) throw Refusal(ErrorCode::not_your_turn, "the host has paused the game");
}

}  // namespace dicehall
