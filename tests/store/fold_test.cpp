#include "server/store/fold.hpp"

#include <numeric>

#include "server/store/packing.hpp"
#include "tests/support/support.hpp"

namespace dicehall {
namespace {

using testing::Pair;

std::vector<std::pair<Seq, Seq>> spans_of(const std::vector<Seq>& seqs, std::size_t bytes_each) {
  std::vector<Fold> folds;
  for (const Seq seq : seqs) add_update(folds, seq, std::string(bytes_each, 'x'));
  std::vector<std::pair<Seq, Seq>> spans(folds.size());
  std::ranges::transform(folds, spans.begin(),
                         [](const Fold& fold) { return std::pair(fold.first, fold.last); });
  return spans;
}

TEST(Fold, EndsAtAGapAndAtItsLimits) {
  EXPECT_THAT(spans_of({1, 2, 4}, 1), ElementsAre(Pair(1, 2), Pair(4, 4)));
  EXPECT_THAT(spans_of({1, 2, 3}, Fold::max_bytes / 2), ElementsAre(Pair(1, 2), Pair(3, 3)));
  std::vector<Seq> many(257);
  std::iota(many.begin(), many.end(), 1);
  EXPECT_THAT(spans_of(many, 1), ElementsAre(Pair(1, 256), Pair(257, 257)));
}

TEST(Fold, ARangeEndsAtAGap) {
  UpdateRange range(1, 9);
  range.add(1, "a\n b \n");
  range.add(4, "d");
  EXPECT_THAT(range.take(), ElementsAre(" b "));
}

TEST(Fold, NoChangedByteGivesOtherText) {
  const std::string text = R"({"type":"update","seq":1}{"type":"update","seq":2})";
  const std::string packed = pack(text, Packing::tight);
  for (std::size_t at = 0; at < packed.size(); ++at) {
    std::string changed = packed;
    ++changed[at];
    const std::string outcome = failure_of([&] { EXPECT_EQ(unpack(changed), text); });
    EXPECT_THAT(outcome, testing::AnyOf(HasSubstr("damaged"), "nothing thrown"));
  }
  EXPECT_THROW(unpack(""), StoreDamage);
  EXPECT_THROW(unpack(packed.substr(0, packed.size() - 1)), StoreDamage);
}

TEST(Fold, ANameCannotPassForAPlayer) {
  EXPECT_THAT(players_named_in(R"([{"player":"ann","name":"\"player\":\"bob"},{"player":"cy"}])"),
              ElementsAre("ann", "cy"));
}

}  // namespace
}  // namespace dicehall
