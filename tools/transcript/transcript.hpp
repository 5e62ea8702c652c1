#pragma once

#include <iosfwd>

#include "kit/programs/named_programs.hpp"
#include "tools/property_files/game_file.hpp"

namespace dicehall {

struct TranscriptOptions {
  bool all_auto = false;
  bool classic = false;
  std::vector<std::string> strategies;  ///< For the auto players.
  NamedPrograms programs;
};

struct Console {
  std::istream& answers;
  std::ostream& transcript;
  std::ostream& prompts;
};

/// Plays a property file's game and prints what the original desktop game would. Throws BadInput
/// for a board that cannot be played, and when a manual player's answers run out, and
/// std::runtime_error for the fault of a program.
void play_transcript(const GameFile& file, const TranscriptOptions& options,
                     const Console& console);

}  // namespace dicehall
