#include "tests/support/support.hpp"
#include "tools/property_files/game_file.hpp"

namespace dicehall {
namespace {

GameFile game_file(const std::string& more) {
  return GameFile::read(Properties("f", "players.count=2\n" + more));
}

std::string refusal_of_file(const std::string& more) {
  return failure_of([&] { game_file(more); });
}

TEST(Properties, FollowJavasSyntax) {
  const Properties properties("f",
                              "# note \\\n a = 1 \r! note\r\nb:2\nc 3\nd=x\\\n   y\n"
                              "e\\ f\\=\\u0041=\\u00e9\\tz\ng\nh=\\\\\ni=1\ni=2\nj=end\\");
  EXPECT_EQ(properties.text("a"), "1");
  EXPECT_EQ(properties.text("b"), "2");
  EXPECT_EQ(properties.text("c"), "3");
  EXPECT_EQ(properties.text("d"), "xy");
  EXPECT_EQ(properties.text("e f=A"), "é\tz");
  EXPECT_EQ(properties.text("g"), "");
  EXPECT_EQ(properties.text("h"), "\\");
  EXPECT_EQ(properties.text("i"), "2");
  EXPECT_EQ(properties.text("j"), "end");
}

TEST(Properties, AreReadWithAByteOrderMarkAndInUtf16) {
  EXPECT_EQ(Properties("f", "\xEF\xBB\xBFk=1").text("k"), "1");
  EXPECT_EQ(Properties("f", std::string("\xFF\xFEk\0=\0v\0", 8)).text("k"), "v");
  EXPECT_EQ(Properties("f", std::string("\xFE\xFF\0k\0=\0v", 8)).text("k"), "v");
}

TEST(Properties, AreReadDespiteLatin1InACommentOrAByteAppendedToUtf16) {
  EXPECT_EQ(Properties("f", "# caf\xE9\nk=1").text("k"), "1");
  EXPECT_EQ(Properties("f", "\xEF\xBB\xBF# caf\xE9\nk=1").text("k"), "1");
  EXPECT_EQ(Properties("f", std::string("\xFF\xFEk\0=\0v\0\n", 9)).text("k"), "v");
}

TEST(GameFile, SkipsPathsThatAreMissingOrShort) {
  const GameFile file = game_file("snakes.count=4\nsnakes.0=9\nsnakes.2= 20 , 3, \nsnakes.4=50,1");
  ASSERT_EQ(file.snakes.size(), 1U);
  EXPECT_EQ(file.snakes[0].from, 20);
  EXPECT_EQ(file.practice.skip, 1);
}

TEST(GameFile, UsesScriptsOnlyIfEveryPlayerHasOne) {
  EXPECT_THAT(game_file("die_values.0=1,2").practice.scripts, IsEmpty());
  EXPECT_THAT(game_file("die_values.0=6,2,\ndie_values.1=").practice.scripts,
              ElementsAre(ElementsAre(6, 2), IsEmpty()));
}

TEST(GameFile, AnEncodingThatHidesAKeyOrSpoilsAValueIsNamed) {
  const Properties utf16_without_a_mark("f", std::string("s\0e\0e\0d\0", 8));
  EXPECT_THAT(failure_of([&] { GameFile::read(utf16_without_a_mark); }), HasSubstr("not UTF-8"));
  EXPECT_THAT(refusal_of_file("seed=7\xA0"), StartsWith("f:2: seed: this is not UTF-8"));
}

TEST(GameFile, ARefusalGivesTheFileLineKeyAndCause) {
  EXPECT_EQ(refusal_of_file("die_values.0=1\ndie_values.1=2,7"),
            "f:3: die_values.1: \"7\" is not a whole number from 1 to 6");
  EXPECT_EQ(refusal_of_file("snakes.count=1\nsnakes.0=3,9"),
            "f:3: snakes.0: a snake's head must be above its tail");
  EXPECT_EQ(refusal_of_file("autorun=yes"), "f:2: autorun: \"yes\" is neither true nor false");
  EXPECT_THAT(refusal_of_file("ladders.0=3,9"), HasSubstr("ladders.count is missing"));
  EXPECT_THAT(refusal_of_file("\r\n<<<<<<< HEAD"), StartsWith("f:3: line 3 is a merge-conflict"));
  EXPECT_THAT(refusal_of_file("x=\\u12"), StartsWith("f:2: \\u must"));
}

TEST(GameFile, WarnsOfWhatItPassesOver) {
  const auto warnings = [](const std::string& more) {
    return GameFile::read(Properties("f", "players.count=2\n" + more)).warnings;
  };
  EXPECT_EQ(warnings("title=Mine\nsound=on\nplayers.0.name=Ada\nseed=1\nseed=1"), "");
  EXPECT_EQ(warnings("dice.cuont=2"),
            "warning: f:2: dice.cuont: this key is ignored; is it meant to be dice.count?\n");
  EXPECT_THAT(warnings("players.1.isauto=true"), HasSubstr("be players.1.isAuto?"));
  EXPECT_THAT(warnings("snake.03=9,2"), HasSubstr("be snakes.3?"));
  EXPECT_THAT(warnings("die_values.2=1"), HasSubstr("skipped, since players.count is 2"));
  EXPECT_THAT(warnings("seed=1\nseed=2"),
              HasSubstr("f:3: seed: this replaces the value on line 2"));
  EXPECT_EQ(
      warnings("snakes.count=2\nsnakes.1=9\nsnakes.2=9,2"),
      "warning: f:4: snakes.2: skipped, since snakes.count is 2 and they are numbered from 0\n"
      "warning: f: snakes.0: skipped, since it is missing\n"
      "warning: f:3: snakes.1: skipped, since it has fewer than two numbers\n");
  EXPECT_THAT(warnings("ladders.count=30"), testing::EndsWith("warning: and 10 more\n"));
}

}  // namespace
}  // namespace dicehall
