#include "server/hall/table/table.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "protocol/refusal.hpp"
#include "server/games/registry.hpp"

namespace dicehall {
namespace {

constexpr std::size_t usual_update_bytes = 640;
constexpr std::size_t usual_part_bytes = 240;

void write_unseated(JsonWriter& events, Seat seat) {
  events.begin_message("unseated").field("seat", seat).end_object();
}

}  // namespace

Table::Table(const TableSetup& setup, PlayerId creator, const Bytes32& dice_key, Time now)
    : id_(setup.id),
      type_(setup.type),
      rules_version_(setup.rules_version.value_or(type_->version)),
      creator_(std::move(creator)),
      is_private_(setup.is_private),
      rated_(setup.rated),
      reserved_(setup.reserved),
      game_(type_->create(setup.options, setup.seats.size(), rules_version_)),
      seats_(setup.seats.size()),
      dice_(setup.practice, dice_key, seats_.size()),
      clock_(setup.turn_time) {
  for (const Seat seat : seats()) {
    seats_[seat.index].occupant = setup.seats[seat.index];
    if (type_->drop_in && occupant(seat)) game_->sit(seat, occupant(seat)->player);
  }
  if (type_->drop_in) status_ = Status::playing;
  start_if_full();
  clock_.follow(game_->clock_period(), now);
}

std::string Table::join(Occupant newcomer, Time now) {
  const std::int64_t least_step = leavers_.least_step_of(newcomer.player);
  return seat_newcomer(std::move(newcomer), least_step, now);
}

std::string Table::seat_newcomer(Occupant newcomer, std::int64_t least_step, Time now) {
  const auto free = std::ranges::find_if(seats(), [&](Seat seat) {
    return !occupant(seat) && (reserved_.empty() || reserved_[seat.index] == newcomer.player);
  });
  if (over()) throw Refusal(ErrorCode::table_full, "the game is over; you may watch it");
  if (free == seats().end()) {
    throw Refusal(ErrorCode::table_full, "every seat is taken or reserved; you may watch");
  }
  if (type_->drop_in) game_->sit(*free, newcomer.player);
  seats_[free->index].occupant = std::move(newcomer);
  clock_.note_presence(*free);
  if (status_ == Status::open) clock_.restart(now);
  start_if_full();

  JsonWriter events = begin_events();
  occupant(*free)->write_fields(events.begin_message("seated").field("seat", *free));
  if (auto& step = seats_[free->index].step; step < least_step)
    events.field("step", step = least_step);
  events.end_object();
  return conclude("null", events, now);
}

std::string Table::leave(Seat seat, Time now) {
  if (over() || seat.index >= seats_.size() || !has_player(seat)) {
    throw Refusal(ErrorCode::not_seated, "there is no game in that seat to leave");
  }
  JsonWriter events = begin_events();
  if (rated_) {
    end(forfeit_by(seat));
    events.begin_message("forfeited").field("seat", seat).end_object();
    return conclude("null", events, now);
  }
  Place& place = seats_[seat.index];
  if (status_ == Status::playing) leavers_.add({place.occupant->player, place.step});
  place.occupant.reset();
  place.last.reset();
  write_unseated(events, seat);
  if (type_->drop_in) {
    game_->stand(seat, dice_.source(), events);
  } else if (status_ == Status::playing) {
    place.occupant = Occupant::house(type_->strategies.front().name);
    write_seated(events, seat);
  }
  return conclude("null", events, now);
}

std::string Table::start(const std::vector<std::string>& bots, Time now) {
  if (status_ != Status::open) throw Refusal(ErrorCode::illegal_action, "it has already started");
  if (!reserved_.empty())
    throw Refusal(ErrorCode::illegal_action, "it starts when all who are invited have come");
  const std::size_t count = bots.size() + std::ranges::count_if(seats_, [](const Place& place) {
                              return place.occupant.has_value();
                            });
  if (count < type_->min_seats || count > seats_.size()) {
    throw Refusal(ErrorCode::bad_request,
                  fmt::format("with these `bots` there would be {} playing, but this table takes "
                              "{} to {}",
                              count, type_->min_seats, seats_.size()));
  }

  for (const std::string& strategy : bots) require_strategy(*type_, strategy, count, "bots");

  JsonWriter events = begin_events();
  events.begin_message("started").field("seats", count).field("bots", bots).end_object();
  Seat next;
  for (const Seat seat : seats()) {
    if (!occupant(seat)) continue;
    if (seat != next) {
      std::swap(seats_[seat.index], seats_[next.index]);
      write_unseated(events, seat);
      write_seated(events, next);
    }
    ++next.index;
  }
  for (const std::string& strategy : bots) {
    seats_[next.index].occupant = Occupant::house(strategy);
    write_seated(events, next);
    ++next.index;
  }
  set_seat_count(count);
  status_ = Status::playing;
  clock_.restart(now);
  return conclude("null", events, now);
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
  seats_[seat.index].last = LastAction{move.action, seq_ + 1};
  return conclude_action(seat, move, false, events, now);
}

std::string Table::time_out(Seat seat, Time now) {
  require_playing();
  if (!game_->awaits(seat)) throw Refusal(ErrorCode::not_your_turn, "the seat is not on the clock");
  JsonWriter events = begin_events();
  const Move move{game_->time_out(seat, dice_.source(), events)};
  clock_.note_timeout(seat);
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
  *fair = FairDice(dice_key, seats_.size());
  JsonWriter events = begin_events();
  events.begin_message("rekeyed").end_object();
  return conclude("null", events, now);
}

void Table::rename(const PlayerId& player, std::string_view name) {
  if (const auto seat = seat_of(player)) seats_[seat->index].occupant->name = name;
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

bool Table::is_deserted() const {
  return std::ranges::none_of(seats(), [&](Seat seat) { return has_player(seat); });
}

std::vector<PlayerId> Table::players() const {
  std::vector<PlayerId> found;
  for (const Seat seat : seats()) {
    if (has_player(seat)) found.push_back(occupant(seat)->player);
  }
  return found;
}

std::vector<PlayerId> Table::awaited() const {
  std::vector<PlayerId> found;
  for (const auto& invited : reserved_) {
    if (invited && awaits(*invited)) found.push_back(*invited);
  }
  return found;
}

std::optional<Seat> Table::seat_of(const PlayerId& player) const {
  for (const Seat seat : seats()) {
    if (has_player(seat) && occupant(seat)->player == player) return seat;
  }
  return {};
}

bool Table::awaits(const PlayerId& player) const {
  return status_ == Status::open && std::ranges::count(reserved_, player) != 0 && !seat_of(player);
}

std::optional<Time> Table::deadline(Seat seat) const {
  if (status_ != Status::playing || !has_player(seat) || !game_->awaits(seat)) return {};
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
}

void Table::write_joined_fields(JsonWriter& json, Time now) const {
  write_settings_fields(json);
  game_->write_guide_fields(json);
  json.field("creator", creator_).field("analysis", game_->is_solvable()).field("seq", seq_);
  json.field("at", unix_ms(clock_.shown(now))).optional_field("outcome", outcome_);
  write_position_fields(json);
  dice_.write_joined_fields(json);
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
    if (const auto due = deadline(seat)) json.field("deadline", unix_ms(clock_.shown(*due)));
    json.end_object();
  }
  json.end_array();
}

void Table::write_seated(JsonWriter& events, Seat seat) const {
  occupant(seat)->write_fields(events.begin_message("seated").field("seat", seat));
  events.end_object();
}

void Table::require_playing() const {
  if (over()) throw Refusal(ErrorCode::illegal_action, "the game is over; you may ask for stats");
  if (status_ == Status::open) {
    throw Refusal(ErrorCode::not_your_turn,
                  "the game has not started; wait for the seats to fill, or for a `start`");
  }
}

void Table::start_if_full() {
  if (std::ranges::all_of(seats(), [&](Seat seat) { return occupant(seat).has_value(); })) {
    status_ = Status::playing;
  }
}

void Table::end(Outcome outcome) {
  status_ = Status::over;
  outcome_ = std::move(outcome);
}

/// Only two play a rated game.
Outcome Table::forfeit_by(Seat seat) const {
  return {{Seat{seats_.size() - 1 - seat.index}}, std::string(Outcome::forfeited)};
}

/// Only before play, since it makes the game anew.
void Table::set_seat_count(std::size_t count) {
  if (count == seats_.size()) return;
  game_ = type_->create(options(), count, rules_version_);
  seats_.resize(count);
  if (FairDice* fair = dice_.fair()) fair->set_seat_count(count);
}

}  // namespace dicehall
