#include "server/hall/table/table.hpp"

#include <fmt/format.h>

#include "protocol/refusal.hpp"

namespace dicehall {

Table::Table(const TableSetup& setup, PlayerId creator, const Bytes32& dice_key, Time now)
    : Activity({.kind = Kind::table,
                .id = setup.id,
                .game_name = setup.type->name,
                .rules_version = setup.rules_version.value_or(setup.type->version),
                .creator = std::move(creator),
                .is_private = setup.is_private,
                .is_lasting = setup.rated || setup.fixture},
               TableDice(setup.practice, dice_key, setup.seats.size())),
      type_(setup.type),
      absence_rules_(setup.absence_rules()),
      rated_(setup.rated),
      reserved_(setup.reserved),
      rematch_of_(setup.rematch_of),
      fixture_(setup.fixture ? std::make_unique<Fixture>(*setup.fixture) : nullptr),
      game_(type_->create(setup.options, setup.seats.size(), rules_version())),
      seats_(setup.seats.size()),
      clock_(setup.turn_time, absence_rules_.timing_out == nothing) {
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
  place.last = LastAction{move.action, seq() + 1};
  if (move.seal) place.seal = *move.seal;
  return conclude_action(seat, move, false, events, now);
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
  if (absence_rules_.stalling == loses && type_->drop_in) return {};  // See `lapses_at`.
  return clock_.deadline(seat);
}

void Table::write_listing_fields(JsonWriter& json) const {
  json.field("table", id()).field("game", type_->name).field("status", to_string(status_));
  json.key("seats").begin_array();
  for (const Seat seat : seats()) json.value(occupant(seat));
  json.end_array().field("turn_seconds", clock_.limit().count());
  if (status_ == Status::open && !reserved_.empty()) json.field("reserved", reserved_);
}

void Table::write_settings_fields(JsonWriter& json) const {
  write_listing_fields(json);
  json.key("options").raw(game_->options());
  json.field("private", is_private()).field("practice", is_practice()).field("rated", rated_);
  json.optional_field("rematch_of", rematch_of_);
  if (fixture_) json.field("fixture", *fixture_);
}

void Table::write_joined_fields(JsonWriter& json, Time now) const {
  write_settings_fields(json);
  game_->write_guide_fields(json);
  json.field("creator", creator()).field("analysis", game_->is_solvable()).field("seq", seq());
  json.field("at", shown(now)).optional_field("outcome", outcome());
  if (const auto time = lapses_at(); time && status_ == Status::open)
    json.field("come_by", shown(*time));
  write_position_fields(json);
  if (!type_->drop_in) leavers_.write_field(json);
  json.key("seals").begin_array();
  for (const Place& place : seats_) json.value(place.seal);
  dice_.write_joined_fields(json.end_array());
  if (!over()) dice_.write_commit(json);
}

std::string Table::conclude_action(Seat seat, const Move& move, bool timeout, JsonWriter& events,
                                   Time now) {
  constexpr std::size_t usual_bytes = 240;
  JsonWriter cause(usual_bytes);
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
  return write_update(cause, events, now);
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
    if (due) json.field("deadline", shown(*due));
    json.end_object();
  }
  write_absent(json.end_array());
}

void Table::require_playing() const {
  if (over()) throw Refusal(ErrorCode::illegal_action, "the game is over; you may ask for stats");
  if (status_ == Status::open) {
    throw Refusal(ErrorCode::not_your_turn,
                  "the game has not started; wait for the seats to fill, or for a `start`");
  }
}

}  // namespace dicehall
