#include "kit/proofs/shares.hpp"

#include <utility>

namespace dicehall {

using Doubt = Verdict::Doubt;

Shares::Kind Shares::kind_of(const JsonValue& occupant) {
  return occupant.is_null() ? Kind::free : occupant.find("strategy") ? Kind::house : Kind::player;
}

Shares::Shares(const JsonValue& table) {
  if (!table.find("rolls") || table["rolls"].integer() == 0) first_round_ = 0;
  for (const JsonValue& occupant : table["seats"].items(max_seats)) {
    const Seat seat{places_.size()};
    const std::string at = std::to_string(seat.index);
    const bool is_late =
        (seals_.at(seat.index) = from_hex(text_at(table, "seals." + at))) || !first_round_;
    const Verdict::Reason reason{is_late ? Doubt::unseen : Doubt::no_share, seat};
    places_.push_back({kind_of(occupant), text_at(table, "entropy." + at), reason});
  }
}

/// The first reason stands, unless it is only that of the first rounds.
void Shares::Place::raise(Verdict::Reason raised) {
  if (reason.doubt == Doubt::no_share && raised.doubt != Doubt::timed_out) return;
  if (reason.doubt == Doubt::none || (reason.is_of_first_rounds() && !raised.is_of_first_rounds()))
    reason = raised;
}

void Shares::raise(Doubt doubt, Seat about) {
  for (Place& place : places_) place.raise({doubt, about});
}

void Shares::note_sent(Sent sent) {
  if (!is_own(sent.seat) || own_->entropy != sent.entropy) {
    Place& place = places_.at(sent.seat.index);
    place.reason = {sent.is_new ? Doubt::none : Doubt::share_early};
    place.bound = seals_;
  } else if (own_progress_ == Progress::thrown) {
    places_.at(sent.seat.index).raise({Doubt::share_early});
  }
  own_ = std::move(sent);
  own_progress_ = Progress::sent;
}

bool Shares::follow(const JsonValue& update) {
  if (const auto cause = update.find("cause")) {
    const Seat seat{(*cause)["seat"].integer<std::size_t>(0, std::ssize(places_) - 1)};
    const bool is_player = places_[seat.index].kind == Kind::player;
    if (is_player && !cause->find("timeout")) {
      follow_action(seat, *cause);
    } else if (cause->find("entropy")) {
      return false;
    } else if (is_player && (*cause)["action"].text() == "roll") {
      raise(Doubt::timed_out, seat);
    }
  }
  for (const JsonValue& event : update["events"].items()) follow_seating(event);
  return true;
}

void Shares::follow_action(Seat seat, const JsonValue& cause) {
  const bool is_roll = cause["action"].text() == "roll";
  const std::string seal = text_at(cause, "seal");
  std::string share = text_at(cause, "entropy");
  // What the viewer has sent is known, whatever the server says that it was.
  const bool is_sent = is_roll && is_own(seat) && own_progress_ == Progress::sent &&
                       (share == own_->entropy || cause.find("id") == JsonValue::of(own_->id));
  if (is_sent) {
    share = own_->entropy;
    own_progress_ = Progress::accepted;
  }
  Place& mover = places_[seat.index];
  if (!is_roll && !share.empty()) raise(Doubt::stray_share, seat);
  const bool is_first = is_roll && !std::exchange(mover.has_rolled, true) && first_round_;
  for (Place& place : places_) {
    if (!is_roll || (&place == &mover && is_sent)) continue;
    auto& bound = place.bound.at(seat.index);
    // A roll of the viewer's seat from elsewhere has a share that this client knows nothing of.
    if (share.empty() || sha256(share) != bound || &place == &mover)
      place.raise({is_first && !bound ? Doubt::first_roll : Doubt::unopened, seat});
    bound = seal == share ? from_hex(seal) : std::nullopt;
  }
  // Otherwise a seat could go down its chain until a share suited.
  if (is_roll && std::exchange(mover.awaits_throw, true)) raise(Doubt::rolled_twice, seat);
  if (is_roll && share.empty()) mover.reason = {Doubt::unopened, seat};
  if (cause.find("seal")) seals_.at(seat.index) = from_hex(seal);
  if (!share.empty()) mover.share = share;
  if (share.empty() || is_own(seat)) return;
  mover.reason = {};
  mover.bound = seals_;
}

void Shares::follow_seating(const JsonValue& event) {
  const std::string& type = event["type"].text();
  if (type != "started" && type != "seated" && type != "unseated") return;
  raise(Doubt::came_or_left);
  if (type == "started")
    return places_.resize(event["seats"].integer(own_ ? own_->seat.index + 1 : 1, max_seats));
  const Seat seat = Seat::read(event["seat"]);
  if (seat.index >= places_.size()) return;  // A start has dropped it.
  seals_.at(seat.index).reset();
  const Verdict::Reason reason{
      first_round_ && !is_own(seat) ? Doubt::no_share : Doubt::came_or_left, seat};
  places_[seat.index] = {type == "seated" ? kind_of(event) : Kind::free, places_[seat.index].share,
                         reason};
}

Shares::Taken Shares::take(const JsonValue& update, const JsonValue& event,
                           std::optional<Seat> viewer) {
  const auto cause = update.find("cause");
  const Seat mover = cause ? Seat::read((*cause)["seat"]) : Seat{};
  const auto thrower = event.find("seat") ? std::optional(Seat::read(event["seat"])) : std::nullopt;
  if (cause && cause->find("timeout")) raise(Doubt::timed_out, mover);
  // With a share too few or too many, or a link spent on no dice, there are two throws to choose
  // from.
  const bool has_dice = std::ranges::any_of(
      event[event.find("dice") ? "dice" : "counts"].integers(), std::identity());
  if (text_at(update, "cause.action") != "roll" || thrower.value_or(mover) != mover || !has_dice)
    raise(Doubt::unrolled, thrower.value_or(mover));
  if (own_ && own_progress_ == Progress::sent)
    places_.at(own_->seat.index).raise({Doubt::share_missed});

  Taken taken{.verdict = {.mark = Verdict::Mark::committed, .reason = {Doubt::no_player}}};
  for (const Seat seat : first_seats(places_.size())) {
    Place& place = places_[seat.index];
    taken.shares.push_back(place.share);
    const bool is_out_of_turn = place.awaits_throw && thrower.value_or(seat) != seat;
    if (place.kind == Kind::house ? !place.share.empty() : is_out_of_turn)
      raise(Doubt::stray_share, seat);
    if (!first_round_ && place.reason.doubt == Doubt::no_share)
      place.reason.doubt = Doubt::unopened;
  }
  if (own_) viewer = own_->seat;
  Verdict::Reason& worst = taken.verdict.reason;
  for (const Seat seat : first_seats(places_.size())) {
    const Place& place = places_[seat.index];
    if (place.kind != Kind::player || viewer.value_or(seat) != seat) continue;
    if (worst.doubt == Doubt::no_player || place.reason.doubt > worst.doubt) worst = place.reason;
  }
  if (own_ && worst.doubt == Doubt::no_player) worst = {Doubt::came_or_left};
  if (own_ && worst.doubt == Doubt::none) taken.verdict.mark = Verdict::Mark::verified;
  if (own_ && own_progress_ == Progress::accepted) taken.own = own_->seat;
  first_round_ = first_round_ && thrower && *first_round_ <= thrower->index
                     ? std::optional(thrower->index)
                     : std::nullopt;
  clear();
  return taken;
}

void Shares::clear() {
  for (Place& place : places_) {
    place.share.clear();
    place.awaits_throw = false;
  }
  if (own_progress_ == Progress::accepted) own_progress_ = Progress::thrown;
}

}  // namespace dicehall
