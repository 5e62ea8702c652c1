#include "server/offline/recorded_rolls.hpp"

#include <fmt/format.h>

#include "common/text/text.hpp"
#include "tests/support/support.hpp"

namespace dicehall {
namespace {

class RollFile : public testing::Test {
 protected:
  /// A row for each roll of a fair die. In `pattern`, {0} is its number and {1} the roll.
  std::string rows(std::string_view pattern) const {
    std::string text;
    int trial = 0;
    for (const std::string_view roll : split(rolls_, " \n")) {
      text += fmt::format(fmt::runtime(pattern), ++trial, roll) + "\r\n";
    }
    return text;
  }

  /// The report, or the refusal.
  static std::string read(const std::string& text, const std::vector<std::string>& columns = {}) {
    try {
      return read_recorded_rolls("f", memory_blocks(text), columns).test.report().text;
    } catch (const BadInput& refusal) {
      return refusal.what();
    }
  }

  std::string rolls_ = read_case("dice-test/even.rolls");
  std::string fair_ = read(rolls_);
};

TEST_F(RollFile, TitlesAndHeadingsAreNoRolls) {
  for (const std::string top : {"value\n", "Die 1\n", "\"Red die, 1000 rolls\"\n\nWürfel\n",
                                "Sides,6\n,\nroll\n", ",0\n"}) {
    EXPECT_EQ(read(top + rows(top == ",0\n" ? "{0},{1}" : "{1}")), fair_) << top;
  }
  EXPECT_EQ(read("My rolls of 2 May\n" + rolls_), fair_);
}

TEST_F(RollFile, TrialNumbersDatesAndNamesAreNoRolls) {
  for (const char* row : {"{0},{1}", "{1};{0}", "{0}\t{1},0", "  {0}  {1}", "-{0}, {1},",
                          R"("{0}","Lee, Ann","{1}")", "2024-05-02 10:00,{1}", "Ann {1}"}) {
    EXPECT_EQ(read(rows(row)), fair_) << row;
  }
}

TEST_F(RollFile, HeadingsTellTheRollsFromOtherNumbers) {
  EXPECT_EQ(read("Lab 3,,\ntrial,group,Value\n" + rows("{0},2,{1}")), fair_);
  EXPECT_EQ(read("Jahr;Augen;Zeit\n" + rows("2024;{1};0,5")), fair_);
  EXPECT_EQ(read("trial,Die 1,Die 2,sum\n" + rows("{0},{1},0,3"), {"die 1", "3"}),
            read("trial,Die 1,Die 2\n" + rows("{0},{1},0")));
  EXPECT_EQ(read("trial,Die 1,Die 2\n" + rows("{0},{1},{1}")), read(rows("{1} {1}")));
}

TEST_F(RollFile, WhatIsNotPlainNeedsAColumn) {
  for (const std::string& text : {rows("{0},{1},3"), rows("2024,{1}"), "a,b\n" + rows("3,{1}")}) {
    EXPECT_THAT(read(text), HasSubstr("--column"));
    EXPECT_EQ(read(text, {"2"}), fair_);
  }
  EXPECT_EQ(read("a,b\n" + rows("3,{1}"), {"B"}), fair_);
  for (const char* absent : {"c", "0", "3"}) {
    EXPECT_THAT(read("a,b\n" + rows("3,{1}"), {absent}), HasSubstr(R"(1 ("a"), 2 ("b"))"));
  }
}

TEST_F(RollFile, RowsOfSeveralRollsAreReadAcross) {
  EXPECT_EQ(read(rows("{1},6,{1}")), read(rows("{1}\n6\n{1}")));
  EXPECT_EQ(read("9 9 9\n" + rows("1{1} 20")), read("9\n9\n9\n" + rows("1{1}\n20")));
}

TEST_F(RollFile, AMistakeOrATotalIsRefusedWithItsLine) {
  EXPECT_THAT(read("4 five 6\n" + rolls_), StartsWith("f:1: \"five\""));
  EXPECT_THAT(read("value\n3\nfive\n" + rows("{1}")), StartsWith("f:3: \"five\""));
  EXPECT_THAT(read("2\n3 five\n" + rows("{1}")), StartsWith("f:2: \"five\""));
  EXPECT_THAT(read("value\nNaN\n" + rows("{1}")), StartsWith("f:2: \"NaN\""));
  EXPECT_THAT(read(rows("{0},3") + "Sum,3000"), StartsWith("f:1001: \"3000\" is its column's"));
  EXPECT_THAT(read("value\n" + rows("{1}") + "1000"), HasSubstr("total"));
  EXPECT_THAT(read("trial,value\n" + rows("{0},")), HasSubstr("--column"));
}

TEST_F(RollFile, AQuotedCellMayHoldLineBreaks) {
  EXPECT_EQ(read("A 1\" die\n\"first\nnote\",value\n" + rows("\"a\n\n2,b\",{1}")), fair_);
  EXPECT_EQ(read("\"note\n" + rolls_), "f:1: a quotation mark is not closed");
}

TEST_F(RollFile, ALineOfRollsMayBeOfAnyLength) {
  EXPECT_EQ(read(rows("{1}") + "1" + std::string(5 << 20, ' ') + "2"), read(rolls_ + "1 2"));
}

}  // namespace
}  // namespace dicehall
