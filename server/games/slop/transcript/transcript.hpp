#pragma once

#include <iosfwd>

#include "server/games/slop/properties/game_file.hpp"

namespace dicehall {

struct TranscriptOptions {
  bool all_auto = false;
  bool classic = false;
};

struct Console {
  std::istream& answers;
  std::ostream& transcript;
  std::ostream& prompts;
};

/// Plays a property file's game and prints what the original desktop game would. Throws BadInput
/// for a board that cannot be played, and when a manual player's answers run out.
void play_transcript(const GameFile& file, TranscriptOptions options, const Console& console);

}  // namespace dicehall
