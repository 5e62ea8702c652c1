#pragma once

#include "client-cli/tournament/tournament_view.hpp"

namespace dicehall::client {

/// The `--csv` of a tournament. Without a path it does nothing.
class StandingsFile {
 public:
  /// Throws BadInput if the file cannot be written.
  explicit StandingsFile(std::string path);

  /// Rewrites it whenever there are new results, so that stopping early loses none.
  void keep(const TournamentView& view);
  /// Whether the latest standings are missing from it.
  bool has_failed() const { return has_failed_; }

 private:
  std::string path_;
  std::int64_t written_seq_ = -1;
  bool has_failed_ = false;
};

}  // namespace dicehall::client
