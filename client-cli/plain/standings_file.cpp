#include "client-cli/plain/standings_file.hpp"

#include <fstream>
#include <iostream>
#include <utility>

#include "client-cli/records/cells.hpp"
#include "common/files/text_file.hpp"
#include "common/text/csv.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {

StandingsFile::StandingsFile(std::string path) : path_(std::move(path)) {
  if (!path_.empty() && !std::ofstream(path_, std::ios::app))
    throw BadInput(printable(path_) + ": cannot write to it");
}

void StandingsFile::keep(const TournamentView& view) {
  if (path_.empty() || (view.games_finished == 0 && !view.is_over())) return;
  if (std::exchange(written_seq_, view.seq) == view.seq && !has_failed_) return;
  const std::vector<std::string> columns{"rank",  "name", "player", "points", "won",
                                         "drawn", "lost", "absent", "byes",   "status"};
  std::ofstream file(path_, std::ios::binary);
  file << csv_byte_order_mark << csv_of(JsonValue::of(view.standings), columns);
  file.close();
  if (!file && !has_failed_) std::cerr << printable(path_) << ": cannot write to it\n";
  has_failed_ = !file;
}

}  // namespace dicehall::client
