#include "protocol/proof_checker.hpp"

#include <utility>

#include "protocol/proof.hpp"
#include "protocol/refusal.hpp"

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
    : practice_(table["practice"].boolean()), commit_(commit_in(table)) {}

void ProofChecker::sent(Seat seat, std::int64_t id, std::string entropy) {
  unanswered_ = Sent{seat, id, std::move(entropy)};
}

ProofChecker::Verdict ProofChecker::check(const JsonValue& update) {
  if (practice_) return {};
  if (const auto cause = update.find("cause")) note_cause(*cause);

  std::optional<JsonValue> dice;
  bool rekeyed = false;
  for (const JsonValue& event : update["events"].items()) {
    const std::string& type = event["type"].text();
    if (type == "rolled" && dice) return failure("two rolls share one proof");
    if (type == "rolled") dice = event["dice"];
    rekeyed = rekeyed || type == "rekeyed";
  }

  Verdict verdict;
  const std::string next_commit = commit_in(update);
  if (dice) {
    verdict = check_roll(update, *dice);
  } else if (!rekeyed && next_commit != commit_ && update["status"].text() != "over") {
    verdict = failure("the commit changed without a roll");
  }
  if (dice || rekeyed) accepted_.reset();
  commit_ = next_commit;
  return verdict;
}

void ProofChecker::note_cause(const JsonValue& cause) {
  const Seat seat = cause["seat"].seat();
  const auto id = cause.find("id");
  if (unanswered_ && seat == unanswered_->seat && id && id->integer() == unanswered_->id) {
    accepted_ = std::exchange(unanswered_, {});
  } else if (accepted_ && seat == accepted_->seat && cause.find("entropy")) {
    accepted_.reset();  // The same seat spoke again, from another connection.
  }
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
  if (!accepted_) return {Mark::committed};
  const std::size_t seat = accepted_->seat.index;
  if (seat >= proof.entropy.size() || proof.entropy[seat] != accepted_->entropy) {
    return failure("your entropy was left out of the roll");
  }
  return {Mark::verified};
} catch (const Refusal& malformed) {
  return failure(malformed.what());
}

}  // namespace dicehall
