#include "server/hall/table/table.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "protocol/refusal.hpp"

namespace dicehall {
namespace {

constexpr std::size_t usual_update_bytes = 768;
constexpr std::size_t usual_part_bytes = 240;

}  // namespace

Table::Table(const TableSetup& setup, PlayerId creator, const Bytes32& dice_key, Time now)
    : id_(setup.id),
      type_(setup.type),
      rules_version_(setup.rules_version.value_or(type_->version)),
      creator_(std::move(creator)),
      is_private_(setup.is_private),
      rated_(setup.rated),
      reserved_(setup.reserved),
      rematch_of_(setup.rematch_of),
      fixture_(setup.fixture ? std::make_unique<Fixture>(*setup.fixture) : nullptr),
      game_(type_->create(setup.options, setup.seats.size(), rules_version_)),
      seats_(setup.seats.size()),
      dice_(setup.practice, dice_key, seats_.size()),
      clock_(setup.turn_time, !is_strict()) {
  for (const Seat seat : seats()) {
    seats_[seat.index].occupant = setup.seats[seat.index];
    if (type_->drop_in && occupant(seat)) game_->sit(seat, occupant(seat)->player);
  }
  start_if_full();
  clock_.follow(game_->clock_period(), now);
}

std::string Table::act(Seat seat, const Move& move, Time now) {
  require_playing();
  FairDice* fair = move.entropy ? dice_.fair() : nullptr;
  std::string replaced = fair != nullptr ? fair->exchange_entropy(seat, *move.entropy) : "";
  JsonWriter events = begin_events();
  try {
    game_->play(seat, move.action, dice_.source(), events);
  } catch (...) {
    if (fair != nullptr) fair->exchange_entropy(seat, std::move(replaced));
    throw;
  }
  clock_.note_presence(seat);
  Place& place = seats_[seat.index];
  place.timeouts = 0;
  place.last = LastAction{move.action, seq_ + 1};
  if (move.seal) place.seal = *move.seal;
  return conclude_action(seat, move, false, events, now);
}

std::string Table::time_out(Seat seat, Time now) {
  const bool loses = is_strict() && seats_[seat.index].timeouts + 1 >= timeouts_to_lose;
  return loses ? lose_on_time(seat, now) : let_the_clock_play(seat, now);
}

std::string Table::lose_on_time(Seat seat, Time now) {
  require_playing();
  if (!is_strict() || !game_->awaits(seat) || seats_[seat.index].timeouts + 1 < timeouts_to_lose)
    throw Refusal(ErrorCode::illegal_action, "the seat has not lost on time");
  end(forfeit_by(seat, Outcome::timed_out));
  if (fixture_) ++seats_[seat.index].all_timeouts;
  JsonWriter events = begin_events();
  events.begin_message("forfeited").field("seat", seat).field("timeouts", timeouts_to_lose);
  return conclude("null", events.end_object(), now);
}

std::string Table::let_the_clock_play(Seat seat, Time now) {
  require_playing();
  if (!game_->awaits(seat)) throw Refusal(ErrorCode::not_your_turn, "the seat is not on the clock");
  JsonWriter events = begin_events();
  const Move move{game_->time_out(seat, dice_.source(), events)};
  clock_.note_timeout(seat);
  ++seats_[seat.index].timeouts;
  if (fixture_) ++seats_[seat.index].all_timeouts;
  seats_[seat.index].last.reset();
  return conclude_action(seat, move, true, events, now);
}

std::string Table::close(std::string_view reason, Time now) {
  if (over()) throw Refusal(ErrorCode::illegal_action, "the game is over");
  end({.reason = std::string(reason)});
  JsonWriter events = begin_events();
  events.begin_message("closed").field("reason", reason).end_object();
  return conclude("null", events, now);
}

std::string Table::rekey(const Bytes32& dice_key, Time now) {
  FairDice* fair = dice_.fair();
  if (fair == nullptr || over()) throw Refusal(ErrorCode::illegal_action, "there is no commit");
  fair->rekey(dice_key);
  JsonWriter events = begin_events();
  events.begin_message("rekeyed").end_object();
  return conclude("null", events, now);
}

std::optional<Seq> Table::earlier_answer(Seat seat, std::int64_t step, const Action& action) const {
  const Place& place = seats_[seat.index];
  if (step == place.step) return {};
  if (step == place.step - 1 && place.last && place.last->action == action) return place.last->seq;
  throw Refusal(ErrorCode::stale_step,
                fmt::format("step {} is not open: the seat's next step is {}", step, place.step));
}

JsonValue Table::options() const {
  return JsonValue::parse(game_->options());
}

std::optional<Time> Table::deadline(Seat seat) const {
  if (status_ != Status::playing || !has_player(seat) || !game_->awaits(seat)) return {};
  if (fixture_ && type_->drop_in) return {};  // See `lapses_at`.
  return clock_.deadline(seat);
}

void Table::write_listing_fields(JsonWriter& json) const {
  json.field("table", id_).field("game", type_->name).field("status", to_string(status_));
  json.key("seats").begin_array();
  for (const Seat seat : seats()) json.value(occupant(seat));
  json.end_array().field("turn_seconds", clock_.limit().count());
  if (status_ == Status::open && !reserved_.empty()) json.field("reserved", reserved_);
}

void Table::write_settings_fields(JsonWriter& json) const {
  write_listing_fields(json);
  json.key("options").raw(game_->options());
  json.field("private", is_private_).field("practice", is_practice()).field("rated", rated_);
  json.optional_field("rematch_of", rematch_of_);
  if (fixture_) json.field("fixture", *fixture_);
}

void Table::write_joined_fields(JsonWriter& json, Time now) const {
  write_settings_fields(json);
  game_->write_guide_fields(json);
  json.field("creator", creator_).field("analysis", game_->is_solvable()).field("seq", seq_);
  json.field("at", unix_ms(clock_.shown(now))).optional_field("outcome", outcome_);
  if (const auto time = lapses_at(); time && status_ == Status::open)
    json.field("come_by", unix_ms(clock_.shown(*time)));
  write_position_fields(json);
  write_absent(json);
  if (!type_->drop_in) leavers_.write_field(json);
  json.key("seals").begin_array();
  for (const Place& place : seats_) json.value(place.seal);
  dice_.write_joined_fields(json.end_array());
  if (!over()) dice_.write_commit(json);
}

JsonWriter Table::begin_events() {
  JsonWriter events(usual_part_bytes);
  events.begin_array();
  return events;
}

std::string Table::conclude_action(Seat seat, const Move& move, bool timeout, JsonWriter& events,
                                   Time now) {
  JsonWriter cause(usual_part_bytes);
  move.action.write_fields(cause.begin_object().field("seat", seat));
  cause.field("step", seats_[seat.index].step++);
  cause.optional_field("id", move.id).optional_field("entropy", move.entropy);
  cause.optional_field("seal", move.seal);
  if (timeout) cause.field("timeout", true);
  return conclude(cause.end_object().take(), events, now);
}

std::string Table::conclude(std::string_view cause, JsonWriter& events, Time now) {
  if (game_->over()) end({game_->winners(), std::string(Outcome::finished)});
  clock_.follow(game_->clock_period(), now);

  JsonWriter json(usual_update_bytes);
  json.begin_message("update").field("table", id_).field("seq", ++seq_);
  json.key("cause").raw(cause).key("events").raw(events.end_array().take());
  json.field("status", to_string(status_)).optional_field("outcome", outcome_);
  json.field("at", unix_ms(clock_.shown(now)));
  write_position_fields(json);
  write_absent(json);
  dice_.write_proof(json);
  if (!over()) dice_.write_commit(json);
  return json.end_object().take();
}

void Table::write_position_fields(JsonWriter& json) const {
  game_->write_state(json.key("state"));
  json.key("waiting").begin_array();
  for (const Seat seat : status_ == Status::playing ? seats() : first_seats(0)) {
    const auto actions = game_->actions(seat);
    if (actions.empty()) continue;
    json.begin_object().field("seat", seat).field("step", seats_[seat.index].step);
    game_->write_legal_moves(json, seat, actions);
    auto due = deadline(seat);
    if (!due && has_player(seat)) due = lapses_at();
    if (due) json.field("deadline", unix_ms(clock_.shown(*due)));
    json.end_object();
  }
  json.end_array();
}

void Table::write_absent(JsonWriter& json) const {
  bool any = false;
  for (const Seat seat : status_ == Status::playing ? seats() : first_seats(0)) {
    const int timeouts = is_strict() ? seats_[seat.index].timeouts : clock_.timeouts(seat);
    if (timeouts == 0 || !has_player(seat)) continue;
    if (!std::exchange(any, true)) json.key("absent").begin_array();
    json.begin_object()
        .field("seat", seat)
        .field("timeouts", timeouts)
        .field("idle", clock_.is_hurried(seat));
    if (is_strict()) json.field("loses_at", timeouts_to_lose);
    json.end_object();
  }
  if (any) json.end_array();
}

void Table::require_playing() const {
  if (over()) throw Refusal(ErrorCode::illegal_action, "the game is over; you may ask for stats");
  if (status_ == Status::open) {
    throw Refusal(ErrorCode::not_your_turn,
                  "the game has not started; wait for the seats to fill, or for a `start`");
  }
}

void Table::end(Outcome outcome) {
  status_ = Status::over;
  outcome_ = std::move(outcome);
}

/// Only two play a strict game.
Outcome Table::forfeit_by(Seat seat, std::string_view reason) const {
  return {{Seat{seats_.size() - 1 - seat.index}}, std::string(reason)};
}

}  // namespace dicehall
