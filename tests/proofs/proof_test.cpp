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

}  // namespace
}  // namespace dicehall
