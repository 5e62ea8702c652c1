#include "tools/dice_test/recorded_rolls.hpp"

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

TEST_F(RollFile, AnEncodingIsNamedOnlyIfItSpoilsTheRolls) {
  EXPECT_EQ(read("Note,W\xFCrfel\n" + rows("caf\xE9,{1}")), fair_);
  EXPECT_THAT(read(rolls_ + "\n3\xA0 4"), HasSubstr("this is not UTF-8"));
  EXPECT_THAT(read(std::string("3\0 \0", 4)), StartsWith("f:1: this is not UTF-8"));
}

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

TEST_F(RollFile, ANoteInAnEarlyRowLosesNeitherARollNorTheHeadings) {
  EXPECT_THAT(read(read_case("rolls/note-in-first-row.csv")),
              StartsWith("Counts: 183 217 179 218 203 200\n"));
  const std::string with_a_three = read("3\n" + rolls_);
  for (const auto& [top, row] : std::map<std::string, std::string>{
           {"Trial,Roll,Note\n0,3,red die; wooden\ttable\n", "{0},{1},"},
           {"Trial;Roll;Note\n0;3;red die, wooden table\n", "{0};{1};"},
           {"Name,Roll,Note\nAnn,3,red die; wooden table\n", "Bob,{1},"},
           {"Name,Roll,Note\nAnn,3,\nCy,,fell off the table\n", "Bob,{1},"},
           {"0 3 red die on a wooden table\n", "{0} {1}"}}) {
    EXPECT_EQ(read(top + rows(row)), with_a_three) << top;
  }
  EXPECT_EQ(read("Trial,Roll,Note\n" + rows("{0},{1},red; wood")), fair_);
}

TEST_F(RollFile, ATallyHasItsCountsTestedAndNotItsOrder) {
  const std::string report = read(read_case("rolls/tally.csv"));
  EXPECT_THAT(report, StartsWith("Counts: 510 488 502 497 515 488\n"));
  EXPECT_THAT(report, HasSubstr("is not tested: a tally has none.\nVerdict: PASS (3000 rolls"));
  for (const char* text :
       {"1: 510\n2: 488\n3: 502\n4: 497\n5: 515\n6: 488\n",
        "    515 5\n    510 1\n    502 3\n    497 4\n    488 2\n    488 6\n",
        "Lab 3\nAugen;1;2;3;4;5;6;Summe\nAnzahl;510;488;502;497;515;488;3000\n",
        ",face,count\n0,1,510.0\n1,2,488.0\n2,3,502.0\n3,4,497.0\n4,5,515.0\n5,6,488.0\n",
        ("Side,Expected,Seen,Share\n1,500,510,17.0\n2,500,488,16.3\n3,500,502,16.7\n"
         "4,500,497,16.6\n5,500,515,17.2\n6,500,488,16.3\nTotal,3000,3000,100\n")}) {
    EXPECT_EQ(read(text), report) << text;
  }
  EXPECT_THAT(read("0 200\n1 200\n2 200\n3 200\n4 200\n5 200"),
              testing::ContainsRegex("Counts: 200 200 200 200 200 0\n.*1-6 +200 +FAIL"));
}

TEST_F(RollFile, ATallyThatIsNotPlainIsRefusedWithItsCause) {
  const std::string two =
      "face,red,blue\n1,201,31\n2,202,32\n3,203,33\n4,204,34\n5,205,35\n6,206,36";
  EXPECT_THAT(read(two), HasSubstr(R"(--column from columns 2 ("red"), 3 ("blue"))"));
  EXPECT_THAT(read(two, {"red"}), StartsWith("Counts: 201 202 "));
  EXPECT_THAT(read(two, {"red", "3"}), StartsWith("Counts: 232 234 "));
  EXPECT_THAT(read(two, {"blue"}), HasSubstr("there are 201 rolls"));
  const std::string five = "1;990\n2;980\n3;970\n4;960\n5;950\n";
  EXPECT_THAT(read(five + "6;1.000"), StartsWith("f:6: \"1.000\" is not a count"));
  EXPECT_THAT(read(five + "6;-940"), StartsWith("f:6: \"-940\" is not a count"));
  EXPECT_THAT(read(five + "six;940"), StartsWith("f:6: \"940\" is the count of no face"));
  EXPECT_THAT(
      read("trial,roll,ms\n1,3,901\n2,3,902\n3,6,903\n4,1,904\n5,2,905\n6,4,906\n", {"roll"}),
      HasSubstr("there are 6 rolls"));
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
