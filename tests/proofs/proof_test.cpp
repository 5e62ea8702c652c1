#include "kit/proofs/proof.hpp"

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

TEST(Proof, FollowsTheWorkedChain) {
  const JsonValue worked = JsonValue::parse(read_case("chained-dice.json"));
  std::string chain = worked["chain"].text();
  std::optional<Proof> previous;
  for (const JsonValue& roll : worked["rolls"].items()) {
    const Bytes32 link = from_hex(roll["proof"]["link"].text()).value();
    EXPECT_EQ(commit_to(link), std::exchange(chain, to_hex(link)));
    const Proof proof{secret_from(link, previous ? &*previous : nullptr),
                      roll["proof"]["entropy"].texts()};
    EXPECT_EQ(commit_to(proof.secret), roll["commit"].text());
    EXPECT_EQ(proof.dice(5), roll["dice"].integers());
    previous = proof;
  }
  EXPECT_TRUE(previous);
}

}  // namespace
}  // namespace dicehall
