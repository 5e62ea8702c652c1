#pragma once

#include <string>

#include "client-cli/session/session.hpp"
#include "client-cli/tournament/tournament_view.hpp"

namespace dicehall::client {

/// The `--csv` of a tournament: a copy of the server's standings.csv. Without a path it does
/// nothing.
class StandingsFile {
 public:
  /// Throws BadInput if the file cannot be written.
  explicit StandingsFile(std::string path);

  /// Fetches it whenever there are new results, so that a kill loses none but the latest.
  void keep(Session& session, const TournamentView& view);
  /// Once the session's loop has stopped: waits for any results that it lacks. Throws if it cannot
  /// get them into the file.
  void finish(const Session& session);

 private:
  void fetch(Session& session);
  /// Gives the reason if it cannot.
  std::optional<std::string> save(const std::optional<DownloadFailure>& failure);
  DownloadHandlers gathering();

  std::string path_;
  std::string target_;
  std::string text_;
  Seq seen_ = 0;
  Seq saved_ = 0;
  bool is_fetching_ = false;
};

}  // namespace dicehall::client
