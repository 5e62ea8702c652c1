#include "kit/proofs/shares.hpp"

#include <utility>

namespace dicehall {
namespace {

using Doubt = Verdict::Doubt;

std::string text_in(const JsonValue& object, std::string_view key) {
  return object.find(key) ? object[key].text() : "";
}

}  // namespace

Shares::Shares(const JsonValue& table)
    : has_thrown_(table.find("rolls") && table["rolls"].integer() != 0) {
  for (const JsonValue& occupant : table["seats"].items(max_seats)) {
    const Seat seat{places_.size()};
    const auto listed = [&](const std::string& key) {
      const auto text = table.find_path(key + "." + std::to_string(seat.index));
      return text ? text->text() : "";
    };
    seals_.at(seat.index) = from_hex(listed("seals"));
    const bool has_rolled = has_thrown_ || seal_of(seat);
    const Kind kind = occupant.is_null()          ? Kind::free
                      : occupant.find("strategy") ? Kind::house
                                                  : Kind::player;
    places_.push_back({kind,
                       listed("entropy"),
                       has_rolled,
                       {has_rolled ? Doubt::unseen : Doubt::no_share, seat}});
  }
}

/// The first reason stands, unless it is only that of the first rounds.
void Shares::Place::raise(Verdict::Reason raised) {
  if (reason.doubt == Doubt::no_share && raised.doubt != Doubt::timed_out) return;
  if (reason.doubt == Doubt::none || (reason.is_of_first_rounds() && !raised.is_of_first_rounds()))
    reason = raised;
}

void Shares::raise(Doubt doubt, std::optional<Seat> about) {
  for (Place& place : places_) place.raise({doubt, about.value_or(Seat{})});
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
    const bool is_house = places_[seat.index].kind == Kind::house;
    if (!is_house && !cause->find("timeout")) {
      follow_action(seat, *cause);
    } else if (cause->find("entropy")) {
      return false;
    } else if (!is_house && (*cause)["action"].text() == "roll") {
      raise(Doubt::timed_out, seat);
    }
  }
  for (const JsonValue& event : update["events"].items()) follow_seating(event);
  return true;
}

void Shares::follow_action(Seat seat, const JsonValue& cause) {
  const bool is_roll = cause["action"].text() == "roll";
  const std::string seal = text_in(cause, "seal");
  std::string share = text_in(cause, "entropy");
  // What the viewer has sent is known, whatever the server says that it was.
  const bool is_sent = is_roll && is_own(seat) && own_progress_ == Progress::sent &&
                       (share == own_->entropy || cause.find("id") == JsonValue::of(own_->id));
  if (is_sent) {
    share = own_->entropy;
    own_progress_ = Progress::accepted;
  }
  Place& mover = places_[seat.index];
  for (Place& place : places_) {
    if (&place == &mover && is_sent) continue;
    auto& bound = place.bound.at(seat.index);
    if (!is_roll && !share.empty()) place.raise({Doubt::stray_share, seat});
    if (!is_roll) continue;
    // A roll of the viewer's seat from elsewhere has a share that this client knows nothing of.
    if (share.empty() || sha256(share) != bound || &place == &mover)
      place.raise({mover.has_rolled || bound ? Doubt::unopened : Doubt::first_roll, seat});
    bound = seal == share ? from_hex(seal) : std::nullopt;
  }
  // Otherwise a seat could go down its chain until a share suited.
  if (is_roll && std::exchange(mover.awaits_throw, true)) raise(Doubt::rolled_twice, seat);
  if (is_roll && share.empty()) mover.reason = {Doubt::unopened, seat};
  mover.has_rolled = mover.has_rolled || is_roll;
  if (cause.find("seal")) seals_.at(seat.index) = from_hex(seal);
  if (share.empty()) return;
  mover.share = share;
  if (is_own(seat)) return;
  mover.reason = {};
  mover.bound = seals_;
}

void Shares::follow_seating(const JsonValue& event) {
  const std::string& type = event["type"].text();
  if (type != "started" && type != "seated" && type != "unseated") return;
  raise(Doubt::came_or_left);
  if (type == "started") {
    places_.resize(event["seats"].integer(1, max_seats));
    own_.reset();
    return;
  }
  const Seat seat = Seat::read(event["seat"]);
  if (seat.index >= places_.size()) return;  // A start has dropped it.
  seals_.at(seat.index).reset();
  if (is_own(seat)) own_.reset();
  const Kind kind = type == "unseated"       ? Kind::free
                    : event.find("strategy") ? Kind::house
                                             : Kind::player;
  places_[seat.index] = {kind,
                         places_[seat.index].share,
                         has_thrown_,
                         {has_thrown_ ? Doubt::came_or_left : Doubt::no_share, seat}};
}

Shares::Taken Shares::take(const JsonValue& update, const JsonValue& event,
                           std::optional<Seat> viewer) {
  // Dice that fall without their player's `roll` lack a share, and so are a second throw to choose.
  const auto cause = update.find("cause");
  const Seat mover = cause ? Seat::read((*cause)["seat"]) : Seat{};
  const Seat thrower = event.find("seat") ? Seat::read(event["seat"]) : mover;
  if (cause && cause->find("timeout")) raise(Doubt::timed_out, mover);
  if (!cause || (*cause)["action"].text() != "roll" || thrower != mover)
    raise(Doubt::unrolled, thrower);
  if (own_ && own_progress_ == Progress::sent)
    places_.at(own_->seat.index).raise({Doubt::share_missed});

  Taken taken{.verdict = {.mark = Verdict::Mark::committed, .reason = {Doubt::no_player}}};
  for (const Seat seat : first_seats(places_.size())) {
    taken.shares.push_back(places_[seat.index].share);
    if (places_[seat.index].kind == Kind::house && !taken.shares.back().empty())
      raise(Doubt::stray_share, seat);
  }
  if (own_) viewer = own_->seat;
  Verdict::Reason& worst = taken.verdict.reason;
  for (const Seat seat : first_seats(places_.size())) {
    const Place& place = places_[seat.index];
    if (place.kind != Kind::player || viewer.value_or(seat) != seat) continue;
    if (worst.doubt == Doubt::no_player || place.reason.doubt > worst.doubt) worst = place.reason;
  }
  if (own_ && worst.doubt == Doubt::none) taken.verdict.mark = Verdict::Mark::verified;
  if (own_ && own_progress_ == Progress::accepted) taken.own = own_->seat;
  has_thrown_ = true;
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
