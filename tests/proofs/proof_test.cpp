#include "common/proofs/proof.hpp"

#include <fmt/format.h>

#include "common/proofs/proof_checker.hpp"
#include "common/reports/narration.hpp"
#include "tests/support/support.hpp"

namespace dicehall {
namespace {

TEST(Proof, GivesTheDiceOfEveryVector) {
  const auto vectors = JsonValue::parse(read_case("fair-dice.json")).items();
  ASSERT_THAT(vectors, Not(IsEmpty()));
  for (const JsonValue& vector : vectors) {
    const Proof proof{from_hex(vector["secret"].text()).value(), vector["entropy"].texts()};
    EXPECT_EQ(commit_to(proof.secret), vector["commit"].text());
    EXPECT_EQ(proof.dice(vector["dice"].items().size()), vector["dice"].integers());
  }
}

class ProofCheckerTest : public testing::Test {
 protected:
  using Mark = ProofChecker::Mark;

  ProofChecker::Verdict check_roll(const Proof& shown, const std::vector<int>& dice) {
    return checker.check(json(fmt::format(
        "{{'cause':{{'seat':0,'id':7,'entropy':'mine'}},'status':'playing','commit':'next',"
        "'events':[{{'type':'rolled','dice':{}}}],'proof':{}}}",
        dice_text(dice), written([&](JsonWriter& out) { out.value(shown); }))));
  }

  Proof proof{sha256("secret"), {"mine", ""}};
  ProofChecker checker{
      json("{'practice':false,'seats':[{},{'strategy':'simple'}],'entropy':['',''],'commit':'" +
           commit_to(proof.secret) + "'}")};
};

TEST_F(ProofCheckerTest, ARollWithTheViewersEntropyIsVerified) {
  checker.sent(Seat{0}, 7, "mine");
  EXPECT_EQ(check_roll(proof, proof.dice(2)).mark, Mark::verified);
}

TEST_F(ProofCheckerTest, AnyOtherIsOnlyCommitted) {
  EXPECT_EQ(check_roll(proof, proof.dice(2)).mark, Mark::committed);
}

TEST_F(ProofCheckerTest, AChangedDieFails) {
  EXPECT_THAT(check_roll(proof, {proof.dice(1)[0] % 6 + 1}).problem, HasSubstr("do not follow"));
}

TEST_F(ProofCheckerTest, AnotherSecretFails) {
  proof.secret = sha256("better for the house");
  EXPECT_THAT(check_roll(proof, proof.dice(1)).problem, HasSubstr("not the one"));
}

TEST_F(ProofCheckerTest, LeavingOutTheViewersEntropyFails) {
  checker.sent(Seat{0}, 7, "what I really sent");
  EXPECT_THAT(check_roll(proof, proof.dice(1)).problem, HasSubstr("left out"));
}

TEST_F(ProofCheckerTest, EntropyThatNoSeatSentFails) {
  checker.sent(Seat{0}, 7, "mine");
  proof.entropy[1] = "ground out by the house";
  EXPECT_THAT(check_roll(proof, proof.dice(1)).problem, HasSubstr("no seat sent"));
}

TEST_F(ProofCheckerTest, AnExtraEntropyFails) {
  proof.entropy.emplace_back("extra");
  EXPECT_THAT(check_roll(proof, proof.dice(1)).problem, HasSubstr("one entropy a seat"));
}

TEST_F(ProofCheckerTest, EntropyFromAHouseBotOrTheClockFails) {
  for (const std::string cause : {"'seat':1", "'seat':0,'timeout':true"}) {
    EXPECT_THAT(checker.check(json("{'events':[],'cause':{'entropy':'x'," + cause + "}}")).problem,
                HasSubstr("added entropy"));
  }
}

TEST_F(ProofCheckerTest, ARollWithoutAProofFails) {
  EXPECT_EQ(
      checker.check(json("{'status':'playing','events':[{'type':'rolled','dice':[6]}]}")).mark,
      Mark::failed);
}

TEST_F(ProofCheckerTest, ACommitThatChangesBetweenRollsFails) {
  EXPECT_THAT(checker.check(json("{'status':'playing','events':[],'commit':'other'}")).problem,
              HasSubstr("without a roll"));
}

}  // namespace
}  // namespace dicehall
