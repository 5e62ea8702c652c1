#include "client-cli/plain/standings_file.hpp"

#include <fstream>
#include <utility>

#include "client-cli/records/asking.hpp"
#include "common/files/text_file.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {

StandingsFile::StandingsFile(std::string path) : path_(std::move(path)) {
  if (!path_.empty() && !std::ofstream(path_, std::ios::app))
    throw BadInput(printable(path_) + ": cannot write to it");
}

void StandingsFile::keep(Session& session, const TournamentView& view) {
  if (path_.empty() || (view.games_finished == 0 && !view.is_over())) return;
  target_ = "/v1/tournaments/" + view.code + "/standings.csv";
  if (std::exchange(seen_, view.seq) != view.seq && !is_fetching_) fetch(session);
}

/// One at a time, so that older standings never replace newer ones.
void StandingsFile::fetch(Session& session) {
  is_fetching_ = true;
  DownloadHandlers handlers = gathering();
  handlers.ended = [this, &session, seq = seen_](const std::optional<DownloadFailure>& failure) {
    is_fetching_ = false;
    if (const auto problem = save(failure)) {
      tell_standard_error(*problem);
    } else {
      saved_ = seq;
    }
    if (seq != seen_) fetch(session);
  };
  download(session.loop(), session.source(), target_, std::move(handlers));
}

void StandingsFile::finish(const Session& session) {
  if (saved_ == seen_) return;
  Loop loop;
  if (const auto problem =
          save(await_download(download, loop, session.source(), target_, gathering())))
    throw std::runtime_error(*problem);
}

DownloadHandlers StandingsFile::gathering() {
  text_.clear();
  return {.line = [this](std::string_view line) { text_.append(line) += '\n'; },
          .waiting = notice_of_waiting()};
}

std::optional<std::string> StandingsFile::save(const std::optional<DownloadFailure>& failure) {
  if (failure) return printable(path_) + ": cannot fetch the standings: " + failure->reason;
  if (std::ofstream(path_, std::ios::binary) << text_ << std::flush) return {};
  return printable(path_) + ": cannot write to it";
}

}  // namespace dicehall::client
