#include "common/proofs/proof_checker.hpp"

#include <algorithm>
#include <utility>

#include "common/proofs/proof.hpp"

namespace dicehall {
namespace {

ProofChecker::Verdict failure(std::string problem) {
  return {ProofChecker::Mark::failed, std::move(problem)};
}

std::string commit_in(const JsonValue& message) {
  const auto commit = message.find("commit");
  return commit ? commit->text() : "";
}

}  // namespace

ProofChecker::ProofChecker(const JsonValue& table)
    : practice_(table["practice"].boolean()), commit_(commit_in(table)) {
  for (const JsonValue& seat : table["seats"].items(max_seats)) {
    is_house_.at(entropy_.size()) = !seat.is_null() && seat.find("strategy");
    entropy_.emplace_back();
  }
  if (const auto pending = table.find("entropy")) {
    const auto values = pending->texts();
    std::copy_n(values.begin(), std::min(values.size(), entropy_.size()), entropy_.begin());
  }
}

void ProofChecker::sent(Seat seat, std::int64_t id, std::string entropy) {
  unanswered_ = Sent{seat, id, std::move(entropy), commit_};
}

ProofChecker::Verdict ProofChecker::check(const JsonValue& update) {
  if (practice_) return {};
  const auto cause = update.find("cause");
  const bool cause_is_sound = !cause || note_cause(*cause);

  std::optional<JsonValue> dice;
  bool rekeyed = false;
  for (const JsonValue& event : update["events"].items()) {
    const std::string& type = event["type"].text();
    if (type == "rolled" && dice) return failure("two rolls share one proof");
    if (type == "rolled") dice = event["dice"];
    rekeyed = rekeyed || type == "rekeyed";
    note_seating(event);
  }

  Verdict verdict;
  const std::string next_commit = commit_in(update);
  if (!cause_is_sound) {
    verdict = failure("the house or the clock added entropy");
  } else if (dice) {
    verdict = check_roll(update, *dice);
  } else if (!rekeyed && next_commit != commit_ && update["status"].text() != "over") {
    verdict = failure("the commit changed without a roll");
  }
  if (dice || rekeyed) {
    accepted_.reset();
    std::ranges::fill(entropy_, std::string());
  }
  commit_ = next_commit;
  return verdict;
}

bool ProofChecker::note_cause(const JsonValue& cause) {
  const Seat seat{cause["seat"].integer<std::size_t>(0, std::ssize(entropy_) - 1)};
  const auto id = cause.find("id");
  const auto entropy = cause.find("entropy");
  if (unanswered_ && seat == unanswered_->seat && id && id->integer() == unanswered_->id) {
    entropy_[seat.index] = unanswered_->entropy;
    accepted_ = std::exchange(unanswered_, {});
  } else if (entropy) {
    entropy_[seat.index] = entropy->text();
    if (accepted_ && seat == accepted_->seat) accepted_.reset();  // From another connection.
  }
  return !entropy || !(is_house_.at(seat.index) || cause.find("timeout"));
}

void ProofChecker::note_seating(const JsonValue& event) {
  const std::string& type = event["type"].text();
  if (type == "started") entropy_.resize(event["seats"].integer(1, max_seats), "");
  if (type == "seated")
    is_house_.at(Seat::read(event["seat"]).index) = event.find("strategy").has_value();
}

ProofChecker::Verdict ProofChecker::check_roll(const JsonValue& update, const JsonValue& dice) const
    try {
  const JsonValue published = update["proof"];
  const auto secret = from_hex(published["secret"].text());
  if (!secret || commit_to(*secret) != commit_) {
    return failure("the secret is not the one that was committed to");
  }
  const Proof proof{*secret, published["entropy"].texts()};
  const std::vector<int> faces = dice.integers();
  if (proof.dice(faces.size()) != faces) return failure("the dice do not follow from the proof");
  return check_entropy(proof.entropy);
} catch (const JsonError& malformed) {
  return failure(malformed.what());
}

ProofChecker::Verdict ProofChecker::check_entropy(const std::vector<std::string>& used) const {
  if (used.size() != entropy_.size()) return failure("the proof does not have one entropy a seat");
  bool verified = accepted_ && accepted_->commit == commit_;
  for (const Seat seat : first_seats(used.size())) {
    const auto& expected = entropy_[seat.index];
    if (used[seat.index] == expected.value_or("")) continue;
    if (expected) {
      return failure(accepted_ && seat == accepted_->seat
                         ? "your entropy was left out of the roll"
                         : "the proof has entropy that no seat sent");
    }
    verified = false;
  }
  return {verified ? Mark::verified : Mark::committed};
}

}  // namespace dicehall
