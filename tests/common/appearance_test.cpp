#include "common/text/appearance.hpp"

#include "common/text/text.hpp"
#include "kit/reports/narration.hpp"
#include "server/games/built_in_catalog.hpp"
#include "tests/support/support.hpp"

namespace dicehall {
namespace {

TEST(Appearance, TextThatDrawsNothingIsNotPlain) {
  for (const char* text : {"\u3164", "\u2800", "\uFFA0 \u115F\u1160", "\uFE0F", "\u034F", "\u0301",
                           "\U0001D159", "\u200B\u3000", "\U000E0041"}) {
    EXPECT_FALSE(is_plain_text(text, 32)) << text;
    EXPECT_TRUE(is_printable(text, 32)) << text;
  }
}

TEST(Appearance, JoinersAndTheMarksOfRealScriptsAreKept) {
  for (const char* text : {"علی\u200Cرضا", "👩\u200D👩\u200D👧", "❤\uFE0F\u200D🔥", "1\uFE0F\u20E3",
                           "Nguye\u0302\u0303n", "ש\u05BC\u05C1\u05B8\u0591", "ရွှံ့", "ที่", "⠁⠀⠃"}) {
    EXPECT_TRUE(is_plain_text(text, 32)) << text;
    EXPECT_EQ(printable(text), text);
  }
}

TEST(Appearance, APileOfAccentsIsCutDown) {
  EXPECT_EQ(printable("a\u0301\u0302\u0303\u0304b\u0301"), "a\u0301\u0302b\u0301");
  EXPECT_EQ(printable("a\u0301\u0301\u200D\u0301\u034F\u0301"), "a\u0301\u0301\u200D\u034F");
  EXPECT_EQ(printable("ก\u0E34\u0E34\u0E34\u0E34\u0E34\u0E34"), "ก\u0E34\u0E34\u0E34\u0E34");
}

TEST(Appearance, NamesThatLookAlikeAreToldApartAtATable) {
  const JsonValue tables = JsonValue::parse(read_file(TESTS_DIRECTORY "/common/names.json", 1));
  for (const JsonValue& table : tables.items()) {
    const Narrator narrator(built_in_catalog(),
                            JsonValue::parse(R"({"game":"slop","seats":)" + table.dump() + "}"));
    std::size_t seat = 0;
    for (const JsonValue& occupant : table.items()) {
      EXPECT_EQ(narrator.name(Seat{seat++}), occupant["shown"].text());
    }
  }
}

TEST(Columns, WideCharactersTakeTwoAndMarksNone) {
  EXPECT_EQ(in_columns("山田太郎", 5), "山田 ");
  EXPECT_EQ(in_columns("e\u0301\U0001F3B2", 5), "e\u0301\U0001F3B2  ");
}

}  // namespace
}  // namespace dicehall
