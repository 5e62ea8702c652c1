#include <sstream>

#include "tests/support/support.hpp"
#include "tools/transcript/transcript.hpp"

namespace dicehall {
namespace {

std::string transcript_of(const std::string& properties, const TranscriptOptions& options = {},
                          const std::string& typed = "") {
  std::istringstream answers(typed);
  std::ostringstream transcript;
  std::ostringstream prompts;
  play_transcript(GameFile::read(Properties("f", properties)), options,
                  {answers, transcript, prompts});
  return transcript.str();
}

TEST(Transcript, MatchesEveryCaseByteForByte) {
  int cases = 0;
  for (const auto& entry : std::filesystem::directory_iterator(cases_directory() / "transcripts")) {
    std::filesystem::path file = entry.path();
    if (file.extension() != ".properties") continue;
    ++cases;
    const std::string properties = read_file(file, 1);
    EXPECT_EQ(transcript_of(properties), read_file(file.replace_extension(".txt"), 1)) << file;
    EXPECT_EQ(transcript_of(properties, {.classic = true}),
              read_file(file.replace_extension(".classic.txt"), 1));
  }
  EXPECT_GT(cases, 0);
}

TEST(Transcript, ManualPlayersPickDiceAndToggle) {
  const std::string board = "players.count=2\ndice.count=2\nsnakes.count=1\nsnakes.0=100,5\n";
  EXPECT_THAT(transcript_of(board, {}, "1\n7\n2\nmaybe\ny\n2 3\n"),
              HasSubstr("WINNING INFORMATION: 0-3,100\n"));
}

TEST(Transcript, SaysToUseAutoWhenTheInputEnds) {
  EXPECT_THAT(failure_of([] { transcript_of("players.count=2"); }), HasSubstr("--auto"));
  EXPECT_THAT(
      transcript_of("players.count=2", {.all_auto = true}),
      StartsWith(
          "Seed = null\nplayerManualMode = [false, false]\nnumberOfDice = 1\nautorun = true"));
}

TEST(Transcript, ALoopIsRefusedWithItsLineAndKey) {
  EXPECT_THAT(
      failure_of([] {
        transcript_of(
            "players.count=2\nsnakes.count=1\nsnakes.0=9,3\nladders.count=1\nladders.0=3,9");
      }),
      StartsWith("f:3: snakes.0: a token would loop for ever through 9 -> 3 -> 9"));
}

}  // namespace
}  // namespace dicehall
