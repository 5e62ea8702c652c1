#include "common/text/text.hpp"
#include "kit/reports/narration.hpp"
#include "tests/support/test_game.hpp"

namespace dicehall {
namespace {

void play_recorded_game(const JsonValue& recorded) {
  TestGame slop("slop", recorded["options"], recorded["seats"].integer());
  for (const JsonValue& step : recorded["steps"].items()) {
    const Seat seat = Seat::read(step["seat"]);
    if (const auto simple = step.find("simple")) {
      ASSERT_EQ(slop.game->choose(seat, "simple", nullptr).value().name, simple->text());
    }
    const JsonValue events = slop.act(seat.index, {step["action"].text()},
                                      step.find("dice").value_or(json("[]")).integers());
    ASSERT_EQ(events.dump(), step["events"].dump());
    if (const auto positions = step.find("positions")) {
      ASSERT_EQ(slop.state()["positions"].dump(), positions->dump());
    }
  }
  EXPECT_EQ(slop.state()["winner"].dump(), recorded["winner"].dump());
  std::string expected;
  for (const std::string& line : recorded["statistics"].texts()) expected += line + "\n";
  EXPECT_EQ(statistics_text(slop.statistics(), 2), expected);
}

TEST(SlopCases, EveryGameGivesExactlyItsEventsAndStatistics) {
  const std::string games = read_case("slop.jsonl");
  int number = 0;
  for (const std::string_view line : lines_of(games)) {
    SCOPED_TRACE(++number);
    play_recorded_game(JsonValue::parse(line));
  }
  EXPECT_GT(number, 0);
  std::cout << number << " games\n";
}

}  // namespace
}  // namespace dicehall
