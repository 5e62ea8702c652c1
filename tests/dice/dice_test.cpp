#include "tools/dice_test/dice_test.hpp"

#include "server/dice/fair_dice.hpp"
#include "server/dice/practice_dice.hpp"
#include "tests/support/seeded_bytes.hpp"
#include "tests/support/support.hpp"
#include "tools/dice_test/recorded_rolls.hpp"

namespace dicehall {
namespace {

using testing::ContainsRegex;
using Tamper = std::function<void(std::vector<int>& faces, std::size_t throw_number)>;

class CrookedDice : public Dice {
 public:
  CrookedDice(const Bytes32& key, Tamper tamper) : fair_(key, 2), tamper_(std::move(tamper)) {}

  std::vector<int> fall(Seat thrower, std::size_t count, int sides) override {
    std::vector<int> faces = fair_.roll(thrower, count, sides);
    tamper_(faces, throws_++);
    return faces;
  }

 private:
  FairDice fair_;
  Tamper tamper_;
  std::size_t throws_ = 0;
};

DiceTest::Report judge(const Tamper& tamper, std::function<Bytes32()> keys = seeded_bytes("dice")) {
  const auto make = [&] { return std::make_unique<CrookedDice>(keys(), tamper); };
  return test_dice(make, 3000, [](std::int64_t) {}).report();
}

void leave_alone(std::vector<int>& /*faces*/, std::size_t /*throw_number*/) {}

TEST(JavaRandom, HasJavasOwnWayForAnyNumberOfSides) {
  EXPECT_THAT(PracticeDice({.seed = 7}).roll({}, 5, 8), ElementsAre(6, 6, 6, 1, 3));
  EXPECT_THAT(PracticeDice({.seed = 7}).roll({}, 5, 20), ElementsAre(17, 5, 6, 5, 1));
}

TEST(DiceTest, PassesTheDiceThatTablesUse) {
  EXPECT_TRUE(judge(leave_alone).passed);
}

TEST(DiceTest, FailsADieOfZeroToFive) {
  const auto report = judge([](auto& faces, auto) { --faces[0]; });
  EXPECT_FALSE(report.passed);
  EXPECT_THAT(report.text, ContainsRegex("outside 1-6 +[0-9]+ +FAIL"));
}

TEST(DiceTest, FailsADieLoadedTowardTwoFacesThoughTheClassicRuleDoesNot) {
  const auto report = judge([](auto& faces, auto n) {
    if (n % 3 == 0) faces[0] = 5 + faces[0] % 2;
  });
  EXPECT_THAT(report.text, ContainsRegex("equally likely[^\n]*FAIL"));
  EXPECT_THAT(report.text, Not(HasSubstr("Die failed")));
}

TEST(DiceTest, FailsACycleEvenOneInWhichEveryPairIsEquallyCommon) {
  EXPECT_THAT(judge([](auto& faces, auto n) { faces[0] = static_cast<int>(n % 6 + 1); }).text,
              ContainsRegex("Successive[^\n]*FAIL"));
  const auto report = judge([](auto& faces, auto n) {
    faces[0] = static_cast<int>((n % 2 == 0 ? n / 2 : n / 12) % 6 + 1);
  });
  EXPECT_THAT(report.text, ContainsRegex("Successive[^\n]*pass"));
  EXPECT_THAT(report.text, ContainsRegex("cycle[^\n]*FAIL"));
}

TEST(DiceTest, FailsDiceThatCopyEachOtherInOneThrow) {
  EXPECT_THAT(judge([](auto& faces, auto) { faces.back() = faces.front(); }).text,
              ContainsRegex("one throw[^\n]*FAIL"));
}

TEST(DiceTest, FailsSourcesThatShareASeed) {
  EXPECT_THAT(judge(leave_alone, [] { return sha256("same"); }).text,
              ContainsRegex("Separate tables[^\n]*FAIL"));
}

DiceTest recorded(std::string_view text) {
  return read_recorded_rolls("f", memory_blocks(text)).test;
}

TEST(DiceTest, ReportsRecordedRollsExactly) {
  for (const std::string name : {"even", "off-by-one"}) {
    const auto report = recorded(read_case("dice-test/" + name + ".rolls")).report();
    EXPECT_THAT(report.text, StartsWith(read_case("dice-test/" + name + ".txt") + "\n"));
    EXPECT_EQ(report.passed, name == "even");
  }
}

TEST(DiceTest, ReadsAnySeparatorsAndRoundsHalfUp) {
  std::string rolls = "\xEF\xBB\xBF# my die\r\n";
  for (int i = 0; i < 125; ++i) rolls += "1.0,2E+00; 2\t\"3\" 4\r5\n6,,7\n";
  EXPECT_THAT(recorded(rolls).report().text,
              StartsWith("Counts: 125 250 125 125 125 125\nDistribution: 0.13 0.25 0.13 "));
}

TEST(DiceTest, RefusesAWordWithItsLineAndTooFewRolls) {
  EXPECT_THAT(failure_of([] { recorded("1\n2.5"); }), StartsWith("f:2: \"2.5\""));
  EXPECT_THAT(failure_of([] { recorded("#N/A,2"); }), StartsWith("f:1: \"#N/A\""));
  EXPECT_THAT(failure_of([] { recorded("1 2"); }), HasSubstr("at least 1000"));
}

TEST(FairDice, EntropyCountsForOneRollAndTheCommitSurvivesSaving) {
  FairDice dice(sha256("key"), 2);
  dice.exchange_entropy(Seat{1}, "abc");
  FairDice restored(JsonValue::parse(written([&](JsonWriter& out) { dice.save(out); })));
  const std::vector<int> faces = restored.roll({}, 3);
  const Proof proof = restored.take_proof().value();
  EXPECT_EQ(commit_to(proof.secret), dice.commit());
  EXPECT_NE(restored.commit(), dice.commit());
  EXPECT_THAT(proof.entropy, ElementsAre("", "abc"));
  EXPECT_EQ(proof.dice(3), faces);
  restored.roll({}, 1);
  EXPECT_THAT(restored.take_proof().value().entropy, ElementsAre("", ""));
}

TEST(HashChain, GivesEachLinkInTurn) {
  std::vector<Bytes32> links{sha256("seed")};
  while (links.size() < 300) links.push_back(sha256(links.back()));
  HashChain chain(links.front());
  for (int depth = 299; depth >= 0; --depth) EXPECT_EQ(chain.at(depth), links[depth]);
}

TEST(FairDice, FollowTheirChainThroughSavingAndBeginAnotherWhenItRunsOut) {
  FairDice dice(sha256("key"), 1);
  std::string chain = dice.chain().value();
  std::optional<Proof> previous;
  std::vector<int> last_rolls;
  for (int roll = 1; roll <= 420; ++roll) {
    dice.exchange_entropy(Seat{0}, std::to_string(roll));
    if (roll % 3 != 0)
      dice = FairDice(JsonValue::parse(written([&](JsonWriter& out) { dice.save(out); })));
    ASSERT_EQ(dice.chain(), chain);
    dice.roll({}, 1);
    const Proof proof = dice.take_proof().value();
    ASSERT_EQ(commit_to(proof.link.value()), std::exchange(chain, to_hex(*proof.link)));
    ASSERT_EQ(proof.secret, secret_from(*proof.link, previous ? &*previous : nullptr));
    previous = proof;
    if (const auto head = dice.take_new_chain()) {
      chain = *head;
      previous.reset();
      last_rolls.push_back(roll);
    }
  }
  EXPECT_THAT(last_rolls, ElementsAre(208, 416));
}

TEST(FairDice, ThatWereSavedWithoutAChainNeverGetOne) {
  const Bytes32 key = sha256("key");
  FairDice dice(json("{'key':'" + to_hex(key) + "','rolls':7,'entropy':['']}"));
  EXPECT_EQ(dice.commit(), commit_to(hmac_sha256(key, "7")));
  dice.rekey(sha256("another"));
  EXPECT_FALSE(dice.take_new_chain());
  dice.roll({}, 1);
  EXPECT_FALSE(dice.take_proof().value().link);
}

TEST(PracticeDice, UseEachSeatsScriptAndThenJavasGenerator) {
  PracticeDice dice(Practice{.scripts = {{6}, {5, 5}}, .seed = 42});
  EXPECT_THAT(dice.roll(Seat{1}, 1), ElementsAre(5));
  // new Random(42).nextInt(6) gives 2, 3, 0, 2, 0.
  EXPECT_THAT(dice.roll(Seat{0}, 6), ElementsAre(6, 3, 4, 1, 3, 1));
}

}  // namespace
}  // namespace dicehall
