#include "server/dice/fair_dice.hpp"

namespace dicehall {
namespace {

/// A table hashes its whole chain when it opens, so the chain is no longer than a long game needs.
/// A tournament has no seats, and never rolls.
int links_for(std::size_t seats) {
  return seats == 0 ? 0 : 160 + 48 * static_cast<int>(seats);
}

Bytes32 read_bytes(const JsonValue& json) {
  const auto bytes = from_hex(json.text());
  if (!bytes) json.refuse("must be 64 hexadecimal digits");
  return *bytes;
}

}  // namespace

FairDice::FairDice(const std::optional<Bytes32>& key, std::size_t seats)
    : key_(key.value_or(Bytes32{})), length_(key ? links_for(seats) : 0) {
  set_seat_count(seats);
  begin_chain();
  derive_secret(nullptr);
}

/// All that is saved goes into the commit or is checked here, so damage cannot pass for other dice.
FairDice::FairDice(const JsonValue& saved)
    : key_(read_bytes(saved["key"])),
      rolls_(saved["rolls"].integer(0)),
      next_{.entropy = saved["entropy"].texts()} {
  const auto chain = saved.find("chain");
  if (chain) {
    length_ = (*chain)["length"].integer<int>(1, UINT16_MAX);
    used_ = (*chain)["used"].integer<int>(0, length_ - 1);
  }
  begin_chain();
  derive_secret(nullptr);
  if (chain) {
    if (read_bytes((*chain)["link"]) != next_.link) saved["key"].refuse("does not give its chain");
    next_.secret = read_bytes((*chain)["secret"]);
    commit_ = commit_to(next_.secret);
  }
  if (const auto shaken = saved.find("shaken")) {
    const auto roll = read_as<message::HiddenRoll>(*shaken);
    cups_ = FairDice::deal({roll.counts.begin(), roll.counts.end()});
    if (roll.commit != commit_to(hidden_->secret)) shaken->refuse("is not what was committed to");
    next_.entropy = roll.entropy;
  }
}

/// With the cups down, it is the dice as they were before the shake, and then what has come since.
void FairDice::save(JsonWriter& json) const {
  const Proof& first = hidden_ ? *hidden_ : next_;
  const int back = hidden_ ? 1 : 0;
  json.begin_object().field("key", to_hex(key_)).field("rolls", rolls_ - back);
  json.field("entropy", first.entropy);
  if (length_ != 0) {
    json.key("chain").begin_object().field("length", length_);
    json.field("used", (used_ + length_ - back) % length_)
        .field("link", to_hex(first.link.value()));
    json.field("secret", to_hex(first.secret)).end_object();
  }
  if (hidden_) {
    const std::vector<int> dice = counts();
    json.field("shaken", message::HiddenRoll{
                             {dice.begin(), dice.end()}, commit_to(first.secret), {next_.entropy}});
  }
  json.end_object();
}

std::optional<std::string> FairDice::chain() const {
  if (length_ == 0) return {};
  return to_hex(sha256((hidden_ ? *hidden_ : next_).link.value()));
}

void FairDice::describe_in(message::Joined& joined) const {
  joined.entropy = next_.entropy;
  // It names the key without giving it away.
  joined.dice_series = to_hex(hmac_sha256(key_, "series")).substr(0, 12);
  joined.rolls = rolls_ - (hidden_ ? 1 : 0);
  joined.chain = chain();
  if (!hidden_) return;
  joined.shaken->commit = commit_to(hidden_->secret);
  joined.shaken->entropy = {hidden_->entropy};
}

std::optional<std::string> FairDice::take_new_chain() {
  return std::exchange(is_chain_new_, false) ? chain() : std::nullopt;
}

std::string FairDice::exchange_entropy(Seat seat, std::string entropy) {
  return std::exchange(next_.entropy.at(seat.index), std::move(entropy));
}

void FairDice::rekey(const Bytes32& key) {
  key_ = key;
  used_ = 0;
  next_.entropy.assign(next_.entropy.size(), "");
  begin_chain();
  derive_secret(nullptr);
  is_chain_new_ = true;
}

void FairDice::assume(const Bytes32& secret, const std::optional<Bytes32>& link) {
  Proof& first = hidden_ ? *hidden_ : next_;
  first.secret = secret;
  if (length_ == 0) first.link = link;
  if (hidden_) cups_ = first.cups(counts());
}

std::vector<int> FairDice::fall(Seat /*thrower*/, std::size_t count, int sides) {
  std::vector<int> faces = next_.dice(count, sides);
  latest_roll_.assign(faces.begin(), sides == die_faces ? faces.end() : faces.begin());
  reveal(advance());
  return faces;
}

Cups FairDice::deal(const std::vector<int>& counts) {
  return hidden_.emplace(advance()).cups(counts);
}

void FairDice::note_lift() {
  latest_roll_.clear();
  for (const auto& cup : cups_) latest_roll_.insert(latest_roll_.end(), cup.begin(), cup.end());
  reveal(std::exchange(hidden_, {}).value());
}

Proof FairDice::advance() {
  Proof thrown = std::exchange(next_, {});
  set_seat_count(thrown.entropy.size());
  ++rolls_;
  used_ = length_ == 0 ? 0 : (used_ + 1) % length_;
  if (used_ == 0) begin_chain();
  derive_secret(used_ == 0 ? nullptr : &thrown);
  return thrown;
}

/// The next chain comes into force only when the last link of this one is out.
void FairDice::reveal(Proof proof) {
  revealed_ = std::move(proof);
  is_chain_new_ = used_ == 0;
}

void FairDice::begin_chain() {
  if (length_ != 0)
    links_ = HashChain(hmac_sha256(key_, "chain " + std::to_string(rolls_ - used_)));
}

void FairDice::derive_secret(const Proof* previous) {
  if (length_ == 0) {
    next_.secret = hmac_sha256(key_, std::to_string(rolls_));
  } else {
    next_.secret = secret_from(next_.link.emplace(links_.at(length_ - 1 - used_)), previous);
  }
  commit_ = commit_to(next_.secret);
}

}  // namespace dicehall
