#include "kit/proofs/proof_checker.hpp"

#include <algorithm>

namespace dicehall {
namespace {

Verdict failure(std::string problem) {
  return {Verdict::Mark::failed, std::move(problem)};
}

std::string commit_in(const JsonValue& message) {
  const auto commit = message.find("commit");
  return commit ? commit->text() : "";
}

}  // namespace

ProofChecker::ProofChecker(const JsonValue& table)
    : practice_(table["practice"].boolean()), commit_(commit_in(table)), shares_(table) {
  if (const auto sides = table.find("sides")) sides_ = sides->integers();
}

Verdict ProofChecker::check(const JsonValue& update) {
  if (practice_) return {};
  const auto cause = update.find("cause");
  const bool meddled = cause && cause->find("entropy") &&
                       (cause->find("timeout") || shares_.is_house(Seat::read((*cause)["seat"])));
  std::vector<Seat> unopened = shares_.follow(update);

  std::vector<JsonValue> rolls;
  bool rekeyed = false;
  for (const JsonValue& event : update["events"].items()) {
    if (event["type"].text() == "rolled") rolls.push_back(event);
    rekeyed = rekeyed || event["type"].text() == "rekeyed";
  }

  Verdict verdict;
  const std::string next_commit = commit_in(update);
  if (rolls.size() > 1) {
    verdict = failure("two rolls share one proof");
  } else if (meddled) {
    verdict = failure("the house or the clock added entropy");
  } else if (rolls.size() == 1) {
    verdict = check_roll(update, rolls.front());
  } else if (!rekeyed && next_commit != commit_ && update["status"].text() != "over") {
    verdict = failure("the commit changed without a roll");
  }
  if (!rolls.empty() || rekeyed) {
    shares_.begin_anew();
  } else if (next_commit != commit_) {
    shares_.distrust_what_was_sent();
  }
  commit_ = next_commit;
  verdict.unopened = std::move(unopened);
  return verdict;
}

Verdict ProofChecker::check_roll(const JsonValue& update, const JsonValue& rolled) const try {
  const auto published = update.find("proof");
  if (!published) return failure("the roll came without a proof");
  const auto secret = from_hex((*published)["secret"].text());
  if (!secret || commit_to(*secret) != commit_)
    return failure("the secret is not the one that was committed to");
  const Proof proof{*secret, (*published)["entropy"].texts()};
  // Each number of sides gives other faces, so the server must not be free to name one.
  const int sides = rolled.find("sides") ? rolled["sides"].integer<int>(2, 100) : die_faces;
  if (std::ranges::count(sides_, sides) == 0) return failure("the dice are not those of this game");
  const std::vector<int> faces = rolled["dice"].integers();
  if (proof.dice(faces.size(), sides) != faces)
    return failure("the dice do not follow from the proof");
  if (auto objection = shares_.objection_to(proof.entropy)) return failure(std::move(*objection));
  return shares_.judge(proof.entropy);
} catch (const JsonError& malformed) {
  return failure(malformed.what());
}

}  // namespace dicehall
