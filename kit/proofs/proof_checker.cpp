#include "kit/proofs/proof_checker.hpp"

#include <algorithm>
#include <stdexcept>

#include "protocol/events.hpp"

namespace dicehall {
namespace {

void insist(bool holds, const char* problem) {
  if (!holds) throw std::runtime_error(problem);
}

std::string hash_in(const JsonValue& message, std::string_view key) {
  return message.find(key) ? message[key].text() : "";
}

std::vector<JsonValue> events_of(const JsonValue& update, std::string_view type) {
  std::vector<JsonValue> events = update["events"].items();
  std::erase_if(events, [&](const JsonValue& event) { return event["type"].text() != type; });
  return events;
}

std::vector<int> counts_in(const JsonValue& shaken) {
  const auto counts = read_as<message::HiddenRoll>(shaken).counts;
  return {counts.begin(), counts.end()};
}

}  // namespace

ProofChecker::ProofChecker(const JsonValue& table)
    : practice_(table["practice"].boolean()),
      commit_(hash_in(table, "commit")),
      chain_(hash_in(table, "chain")),
      is_chain_new_(!table.find("rolls") || table["rolls"].integer() == 0),
      shares_(table) {
  if (const auto sides = table.find("sides")) sides_ = sides->integers();
  const auto shaken = table.find("shaken");
  if (!shaken || practice_) return;
  const Seat seat = table.find("seat") ? Seat::read(table["seat"]) : Seat{};
  const Verdict unseen{Verdict::Mark::committed, "", {Verdict::Doubt::unseen, seat}};
  hidden_ = {
      {(*shaken)["entropy"].texts(), {}, unseen}, hash_in(*shaken, "commit"), counts_in(*shaken)};
  if (const auto cup = table.find("cup")) shown(seat, cup->integers());
}

void ProofChecker::shown(Seat seat, std::vector<int> cup) {
  // Two that differ are enough.
  const std::pair told(seat, std::move(cup));
  if (hidden_ && hidden_->shown.size() < 2 && std::ranges::count(hidden_->shown, told) == 0)
    hidden_->shown.push_back(told);
}

Verdict ProofChecker::check(const JsonValue& update, std::optional<Seat> viewer) {
  if (practice_) return {};
  Verdict verdict;
  try {
    verdict = follow(update, viewer);
  } catch (const std::runtime_error& failure) {
    verdict = {Verdict::Mark::failed, failure.what()};
    shares_.raise(Verdict::Doubt::after_failure);
  }
  commit_ = hash_in(update, "commit");
  const bool is_rekeyed = !events_of(update, "rekeyed").empty();
  if (is_rekeyed) shares_.clear();
  if (is_rekeyed || update.find("chain")) {
    shares_.raise(Verdict::Doubt::new_chain);
    chain_ = hash_in(update, "chain");
    is_chain_new_ = true;
    previous_.reset();
  }
  return verdict;
}

Verdict ProofChecker::follow(const JsonValue& update, std::optional<Seat> viewer) {
  insist(shares_.follow(update), "the house or the clock added entropy");
  const auto rolls = events_of(update, "rolled");
  const auto shakes = events_of(update, "shaken");
  const auto lifts = events_of(update, "lifted");
  const bool is_over = update["status"].text() == "over";
  const bool is_rekeyed = !events_of(update, "rekeyed").empty();
  const bool is_thrown = !rolls.empty() || !shakes.empty();
  insist(rolls.size() + std::max(shakes.size(), lifts.size()) <= 1, "two rolls share one proof");
  insist(is_thrown || is_rekeyed || is_over || hash_in(update, "commit") == commit_,
         "the commit changed without a roll");

  Verdict verdict;
  if (is_thrown) {
    const JsonValue& event = (rolls.empty() ? shakes : rolls).front();
    Throw thrown{shares_.take(update, event, viewer), commit_};
    if (chain_.empty()) shares_.raise(Verdict::Doubt::no_chain);
    insist(!std::exchange(hidden_, {}), "dice were thrown while the cups were down");
    if (rolls.empty()) {
      thrown.counts = counts_in(event);
      hidden_ = std::move(thrown);
    } else {
      check_roll(event, open(update, thrown));
      verdict = thrown.verdict;
    }
  }
  if (!lifts.empty()) {
    const auto thrown = std::exchange(hidden_, {});
    insist(thrown.has_value(), "cups were lifted that had not been shaken");
    const Cups cups = open(update, *thrown).cups(thrown->counts);
    insist(lifts.front()["dice"] == JsonValue::of(cups), "the dice do not follow from the proof");
    for (const auto& [seat, cup] : thrown->shown)
      insist(seat.index < cups.size() && cups[seat.index] == cup, "your cup was changed");
    verdict = thrown->verdict;
  }
  insist(!(is_over || is_rekeyed) || !std::exchange(hidden_, {}), "the cups were never lifted");
  return verdict;
}

Proof ProofChecker::open(const JsonValue& update, const Throw& thrown) {
  // One bad proof does not make the next look bad.
  const auto previous = std::exchange(previous_, {});
  const bool is_first = std::exchange(is_chain_new_, false);
  insist(update.find("proof").has_value(), "the roll came without a proof");
  const auto told = read_as<message::Proof>(update["proof"]);
  const std::string chain = chain_.empty() ? "" : std::exchange(chain_, told.link.value_or(chain_));
  const auto secret = from_hex(told.secret);
  insist(secret && commit_to(*secret) == thrown.commit,
         "the secret is not the one that was committed to");
  Proof proof{*secret, told.entropy, from_hex(told.link.value_or(""))};
  previous_ = proof;

  // A server that could choose even one share could try values until it liked the dice.
  insist(proof.entropy.size() == thrown.shares.size(),
         "the proof does not have one entropy a seat");
  insist(!thrown.own || proof.entropy[thrown.own->index] == thrown.shares[thrown.own->index],
         "your entropy was left out of the roll");
  insist(proof.entropy == thrown.shares, "the proof has entropy that no seat sent");
  if (chain.empty()) return proof;
  insist(proof.link && commit_to(*proof.link) == chain, "the link is not the next of the chain");
  insist((!previous && !is_first) ||
             proof.secret == secret_from(*proof.link, previous ? &*previous : nullptr),
         "the secret does not follow from the chain");
  return proof;
}

void ProofChecker::check_roll(const JsonValue& rolled, const Proof& proof) const {
  // Each number of sides gives other faces, so the server must not be free to name one.
  const int sides = rolled.find("sides") ? rolled["sides"].integer<int>(2, 100) : die_faces;
  insist(std::ranges::count(sides_, sides) != 0, "the dice are not those of this game");
  const std::vector<int> faces = rolled["dice"].integers();
  insist(proof.dice(faces.size(), sides) == faces, "the dice do not follow from the proof");
}

}  // namespace dicehall
