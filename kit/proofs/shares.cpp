#include "kit/proofs/shares.hpp"

#include <algorithm>
#include <utility>

namespace dicehall {
namespace {

using Doubt = Verdict::Doubt;

Seat seat_in(const JsonValue& object, std::size_t seats) {
  return {object["seat"].integer<std::size_t>(0, static_cast<std::int64_t>(seats) - 1)};
}

}  // namespace

Shares::Shares(const JsonValue& table) {
  const auto listed = [&](std::string_view key) {
    return table.find(key) ? table[key].texts() : std::vector<std::string>();
  };
  const auto shares = listed("entropy");
  const auto seals = listed("seals");
  for (const JsonValue& occupant : table["seats"].items(max_seats)) {
    const std::size_t seat = places_.size();
    Place& place = places_.emplace_back();
    if (!occupant.is_null()) place.kind = occupant.find("strategy") ? Kind::house : Kind::player;
    if (seat < shares.size()) place.share = shares[seat];
    if (seat < seals.size()) seals_.at(seat) = from_hex(seals[seat]);
    place.owes_opening = seals_.at(seat).has_value();
  }
  follow_waiting(table);
}

void Shares::note_sent(Sent sent) {
  if (sent.is_new) first_sent_.try_emplace(sent.entropy, Moment{updates_, seals_});
  own_ = std::move(sent);
  own_is_accepted_ = false;
}

std::vector<Seat> Shares::follow(const JsonValue& update) {
  ++updates_;
  std::vector<Seat> unopened;
  if (const auto cause = update.find("cause")) follow_cause(*cause, unopened);
  for (const JsonValue& event : update["events"].items()) {
    follow_seating(event, unopened);
    if (event["type"].text() == "rolled" && event.find("seat")) follow_roller(event, unopened);
  }
  follow_waiting(update);
  return unopened;
}

void Shares::follow_cause(const JsonValue& cause, std::vector<Seat>& unopened) {
  const Seat seat = seat_in(cause, places_.size());
  Place& place = places_[seat.index];
  if (place.kind == Kind::house) return;

  std::optional<std::string> share;
  if (const auto entropy = cause.find("entropy")) share = entropy->text();
  const auto id = cause.find("id");
  if (is_own(seat) && !own_is_accepted_ && id && id->integer() == own_->id) {
    share = own_->entropy;
    own_is_accepted_ = true;
  } else if (is_own(seat) && share) {
    own_.reset();  // The player has acted on another connection.
  }
  if (share) {
    place.share = share;
    place.shared_at = Moment{updates_, seals_};
  }

  auto& seal = seals_.at(seat.index);
  const bool opens = share && sha256(*share) == seal;
  const bool timed_out = cause.find("timeout").has_value();
  const auto next_seal = cause.find("seal") ? from_hex(cause["seal"].text()) : seal;
  const bool was_due =
      cause["action"].text() == "roll" || (timed_out && place.may_roll) || next_seal != seal;
  if ((was_due || opens) && std::exchange(place.owes_opening, false) && !opens)
    unopened.push_back(seat);
  if (next_seal != seal) place.owes_opening = next_seal.has_value();
  seal = next_seal;
  place.last_deed = timed_out ? Deed::timed_out : opens ? Deed::opened_its_seal : Deed::acted;
  place.last_deed_at = updates_;
}

/// A roll in a player's name is their deed, even if the server shows no action of theirs. Otherwise
/// it could choose between the throws with and without their sealed share.
void Shares::follow_roller(const JsonValue& rolled, std::vector<Seat>& unopened) {
  const Seat seat = seat_in(rolled, places_.size());
  Place& place = places_[seat.index];
  if (place.kind != Kind::player || place.last_deed_at == updates_) return;
  if (std::exchange(place.owes_opening, false)) unopened.push_back(seat);
  place.last_deed = Deed::acted;
  place.last_deed_at = updates_;
}

void Shares::follow_seating(const JsonValue& event, std::vector<Seat>& unopened) {
  const std::string& type = event["type"].text();
  if (type == "started") {
    // The number of seats goes into the roll, and so is one more thing to choose.
    places_.resize(event["seats"].integer(1, max_seats), Place{.share = ""});
    distrust_what_was_sent();
  }
  if (type != "seated" && type != "unseated") return;
  const Seat seat = Seat::read(event["seat"]);
  if (seat.index >= places_.size()) return;  // A start has dropped it.
  Place& place = places_[seat.index];
  if (std::exchange(place.owes_opening, false) && place.may_roll) unopened.push_back(seat);
  seals_.at(seat.index).reset();
  place.kind = type == "unseated"       ? Kind::free
               : event.find("strategy") ? Kind::house
                                        : Kind::player;
  place.shared_at.reset();
  place.last_deed = Deed::came_or_left;
  place.last_deed_at = updates_;
}

void Shares::follow_waiting(const JsonValue& message) {
  for (Place& place : places_) place.may_roll = false;
  const auto waiting = message.find("waiting");
  if (!waiting) return;
  for (const JsonValue& turn : waiting->items()) {
    places_[seat_in(turn, places_.size()).index].may_roll =
        std::ranges::count(turn["actions"].texts(), "roll") != 0;
  }
}

void Shares::begin_anew() {
  for (Place& place : places_) place.share = "";
  distrust_what_was_sent();
  if (own_is_accepted_) own_.reset();
}

void Shares::distrust_what_was_sent() {
  first_sent_.clear();
  for (Place& place : places_) place.shared_at.reset();
}

std::optional<std::string> Shares::objection_to(const std::vector<std::string>& used) const {
  if (used.size() != places_.size()) return "the proof does not have one entropy a seat";
  for (const Seat seat : first_seats(used.size())) {
    const auto& announced = places_[seat.index].share;
    if (!announced || announced == used[seat.index]) continue;
    return is_own(seat) && own_is_accepted_ ? "your entropy was left out of the roll"
                                            : "the proof has entropy that no seat sent";
  }
  return {};
}

Verdict Shares::judge(const std::vector<std::string>& used) const {
  Verdict verdict{Verdict::Mark::committed};
  for (const Seat seat : first_seats(places_.size())) {
    if (places_[seat.index].kind != Kind::player) continue;
    const Doubt doubt = verdict.players.emplace_back(judge_for(seat, used)).doubt;
    if (doubt == Doubt::none && is_own(seat) && own_is_accepted_)
      verdict.mark = Verdict::Mark::verified;
  }
  return verdict;
}

Verdict::Player Shares::judge_for(Seat seat, const std::vector<std::string>& used) const {
  std::optional<Moment> moment = places_[seat.index].shared_at;
  if (is_own(seat)) {
    const auto sent = first_sent_.find(own_->entropy);
    const bool is_fresh = sent != first_sent_.end();
    if (own_is_accepted_ && !is_fresh) return {seat, Doubt::share_early, seat};
    if (!own_is_accepted_ && is_fresh) return {seat, Doubt::share_missed, seat};
    if (is_fresh) moment = sent->second;
  }
  if (used[seat.index].empty()) return {seat, Doubt::no_share, seat};
  if (!moment) return {seat, Doubt::unseen, seat};
  for (const Seat other : first_seats(places_.size())) {
    const Doubt doubt =
        other == seat ? Doubt::none : doubt_about(other, *moment, used[other.index]);
    if (doubt != Doubt::none) return {seat, doubt, other};
  }
  return {seat, Doubt::none, seat};
}

/// Only the seal that stood at that moment counts: a seat could choose among several.
Verdict::Doubt Shares::doubt_about(Seat other, const Moment& moment,
                                   const std::string& share) const {
  const Place& place = places_[other.index];
  if (!place.share && !share.empty()) return Doubt::unseen;
  const auto& seal = moment.seals.at(other.index);
  if (place.last_deed_at <= moment.updates || sha256(share) == seal) return Doubt::none;
  switch (place.last_deed) {
    case Deed::timed_out:
      return Doubt::timed_out;
    case Deed::came_or_left:
      return Doubt::came_or_left;
    case Deed::opened_its_seal:
      return Doubt::sealed_late;
    case Deed::acted:
      break;
  }
  return seal ? Doubt::unopened : Doubt::unsealed;
}

}  // namespace dicehall
