#include "kit/proofs/proof_checker.hpp"

#include <algorithm>
#include <stdexcept>

#include "protocol/events.hpp"

namespace dicehall {
namespace {

void insist(bool holds, const char* problem) {
  if (!holds) throw std::runtime_error(problem);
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
      next_{text_at(table, "commit"), text_at(table, "chain"),
            !table.find("rolls") || table["rolls"].integer() == 0},
      shares_(table) {
  if (const auto sides = table.find("sides")) sides_ = sides->integers();
  const auto shaken = table.find("shaken");
  if (!shaken || practice_) return;
  const Seat seat = table.find("seat") ? Seat::read(table["seat"]) : Seat{};
  const Verdict unseen{Verdict::Mark::committed, "", {Verdict::Doubt::unseen, seat}};
  hidden_ = {{(*shaken)["entropy"].texts(), {}, unseen}, next_, counts_in(*shaken)};
  hidden_->commit = text_at(*shaken, "commit");
  if (const auto cup = table.find("cup")) shown(seat, cup->integers());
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
  const bool is_rekeyed = !events_of(update, "rekeyed").empty();
  if (is_rekeyed) shares_.clear();
  if (is_rekeyed || update.find("chain")) {
    shares_.raise(Verdict::Doubt::new_chain);
    next_ = {"", text_at(update, "chain"), true};
  }
  next_.commit = text_at(update, "commit");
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
  insist(is_thrown || is_rekeyed || text_at(update, "commit") == (is_over ? "" : next_.commit),
         "the commit changed without a roll");

  if (is_thrown) {
    insist(!std::exchange(hidden_, {}), "dice were thrown while the cups were down");
    const JsonValue& event = (rolls.empty() ? shakes : rolls).front();
    hidden_ = {shares_.take(update, event, viewer), next_,
               rolls.empty() ? counts_in(event) : std::vector<int>()};
    if (next_.chain.empty()) shares_.raise(Verdict::Doubt::no_chain);
  }
  if (rolls.empty() && lifts.empty()) {
    insist(!(is_over || is_rekeyed) || !std::exchange(hidden_, {}), "the cups were never lifted");
    return {};
  }
  const auto thrown = std::exchange(hidden_, {});
  insist(thrown.has_value(), "cups were lifted that had not been shaken");
  const Proof proof = open(update, *thrown);
  const JsonValue& event = (rolls.empty() ? lifts : rolls).front();
  // Each number of sides gives other faces, so the server must not be free to name one.
  const int sides = event.find("sides") ? event["sides"].integer<int>(2, 100) : die_faces;
  insist(rolls.empty() || std::ranges::count(sides_, sides) != 0,
         "the dice are not those of this game");
  const Cups cups = proof.cups(thrown->counts);
  insist(event["dice"] == (rolls.empty() ? JsonValue::of(cups)
                                         : JsonValue::of(proof.dice(event["dice"].size(), sides))),
         "the dice do not follow from the proof");
  for (const auto& [seat, cup] : thrown->shown)
    insist(seat < cups.size() && cups[seat] == cup, "your cup was changed");
  return thrown->verdict;
}

Proof ProofChecker::open(const JsonValue& update, const Throw& thrown) {
  insist(update.find("proof").has_value(), "the roll came without a proof");
  const auto told = read_as<message::Proof>(update["proof"]);
  Proof proof{from_hex(told.secret).value_or(Bytes32{}), told.entropy,
              from_hex(told.link.value_or(""))};
  // One bad proof does not make the next look bad.
  if (!thrown.chain.empty() && next_.chain == thrown.chain)
    next_ = {"", told.link.value_or(thrown.chain), false, proof};
  insist(commit_to(proof.secret) == thrown.commit,
         "the secret is not the one that was committed to");
  // A server that could choose even one share could try values until it liked the dice.
  insist(proof.entropy.size() == thrown.shares.size(),
         "the proof does not have one entropy a seat");
  insist(!thrown.own || proof.entropy[thrown.own->index] == thrown.shares[thrown.own->index],
         "your entropy was left out of the roll");
  insist(proof.entropy == thrown.shares, "the proof has entropy that no seat sent");
  if (thrown.chain.empty()) return proof;
  insist(proof.link && commit_to(*proof.link) == thrown.chain,
         "the link is not the next of the chain");
  const Proof* previous = thrown.previous ? &*thrown.previous : nullptr;
  insist((previous == nullptr && !thrown.is_first) ||
             proof.secret == secret_from(*proof.link, previous),
         "the secret does not follow from the chain");
  return proof;
}

}  // namespace dicehall
