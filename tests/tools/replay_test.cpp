#include "tools/replay/replay.hpp"

#include "tests/support/test_hall.hpp"

namespace dicehall {
namespace {

class Replay : public TestHall {
 protected:
  Replay() {
    create(hello("Ann"), "'game':'slop','lineup':['simple','simple']");
    advance(std::chrono::minutes(9));
    text = log();
  }

  /// Changes the character after `marker` in update 3.
  std::string with_change(const std::string& marker) {
    char& c = text.at(text.find(marker, text.find("\"seq\":3,")) + marker.size());
    c = c == '1' ? '2' : '1';
    return verdict();
  }

  std::string without_line_at(std::size_t position) {
    const std::size_t start = text.rfind('\n', position);
    text.erase(start, text.find('\n', position) - start);
    return verdict();
  }

  std::string verdict() const {
    return failure_of([&] { replay_log("log", text); });
  }

  std::string text;
};

TEST_F(Replay, TellsAnHonestGame) {
  EXPECT_THAT(replay_log("log", text),
              testing::ContainsRegex("wins!\n(.|\n)*rolls match their proofs.\n$"));
}

TEST_F(Replay, CatchesAChangedDie) {
  EXPECT_EQ(with_change("\"dice\":["),
            "log:4: update 3 is wrong: the dice do not follow from the proof");
}

TEST_F(Replay, CatchesAChangedPosition) {
  EXPECT_THAT(with_change("\"positions\":["),
              StartsWith("log:4: update 3 is wrong: `state.positions[0]`"));
}

TEST_F(Replay, CatchesAChangedSecret) {
  EXPECT_THAT(with_change("\"secret\":\""), StartsWith("log:4: update 3 is wrong: the secret"));
}

TEST_F(Replay, CatchesADroppedUpdate) {
  EXPECT_THAT(without_line_at(text.find("\"seq\":3,")), HasSubstr("update 3 is missing"));
}

TEST_F(Replay, CatchesALogThatLacksItsEnd) {
  EXPECT_THAT(without_line_at(text.size() - 5), HasSubstr("ends early"));
}

}  // namespace
}  // namespace dicehall
