#include "server/dice/fair_dice.hpp"

#include <utility>

namespace dicehall {
namespace {

Bytes32 read_key(const JsonValue& json) {
  const auto key = from_hex(json.text());
  if (!key) json.refuse("must be 64 hexadecimal digits");
  return *key;
}

}  // namespace

FairDice::FairDice(const Bytes32& key, std::size_t seats) : key_(key) {
  set_seat_count(seats);
  derive_secret();
}

FairDice::FairDice(const JsonValue& saved)
    : key_(read_key(saved["key"])),
      rolls_(saved["rolls"].integer(0)),
      next_{.entropy = saved["entropy"].texts()} {
  derive_secret();
}

std::vector<int> FairDice::fall(Seat /*thrower*/, std::size_t count, int sides) {
  std::vector<int> faces = next_.dice(count, sides);
  latest_roll_.assign(faces.begin(), sides == die_faces ? faces.end() : faces.begin());
  const std::size_t seats = next_.entropy.size();
  revealed_ = std::exchange(next_, {});
  set_seat_count(seats);
  ++rolls_;
  derive_secret();
  return faces;
}

std::string FairDice::exchange_entropy(Seat seat, std::string entropy) {
  return std::exchange(next_.entropy.at(seat.index), std::move(entropy));
}

void FairDice::rekey(const Bytes32& key) {
  key_ = key;
  next_.entropy.assign(next_.entropy.size(), "");
  derive_secret();
}

void FairDice::save(JsonWriter& json) const {
  json.begin_object().field("key", to_hex(key_)).field("rolls", rolls_);
  json.field("entropy", next_.entropy).end_object();
}

void FairDice::derive_secret() {
  next_.secret = hmac_sha256(key_, std::to_string(rolls_));
  commit_ = commit_to(next_.secret);
}

}  // namespace dicehall
