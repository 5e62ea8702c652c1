#pragma once

#include <string>

#include "server/tournaments/tournament.hpp"

// A tournament as people and their spreadsheets read it.

namespace dicehall::tournaments {

struct Wanted {
  std::string games_of;  ///< A player whose games are to be listed.
  bool cross_table = true;
};

/// Games under way at one that is over do not count.
message::Tournament report_of(const Tournament& tournament, const Wanted& wanted, Time wall);

std::string standings_csv(const Tournament& tournament);

/// Writes the games a part at a time, each as it stands when it is reached.
class GamesCsv {
 public:
  std::string next_part(const Tournament& tournament);
  bool has_begun() const { return written_ != 0; }
  bool is_whole() const { return is_whole_; }

 private:
  std::vector<std::string> entrants_;  ///< The two cells of each.
  std::size_t written_ = 0;
  bool is_whole_ = false;
};

}  // namespace dicehall::tournaments
