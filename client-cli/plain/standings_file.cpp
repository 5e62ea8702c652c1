#include "client-cli/plain/standings_file.hpp"

#include <fstream>
#include <iostream>

#include "client-cli/records/cells.hpp"
#include "common/files/text_file.hpp"

namespace dicehall::client {

StandingsFile::StandingsFile(std::string path) : path_(std::move(path)) {
  if (!path_.empty() && !std::ofstream(path_, std::ios::app))
    throw BadInput(printable(path_) + ": cannot write to it");
}

void StandingsFile::keep(const TournamentView& view) {
  if (path_.empty() || (view.count("games_finished") == 0 && !view.is_over())) return;
  std::string csv = std::string(csv_byte_order_mark) +
                    "rank,name,player,points,won,drawn,lost,absent,byes,status\r\n";
  for (const auto& entrant : view.standings) {
    const auto cell = [&](std::string_view key) { return member_cell(entrant.row, key); };
    csv += csv_row({cell("rank"), cell("name"), cell("player"), fmt::format("{}", entrant.points()),
                    cell("won"), cell("drawn"), cell("lost"), cell("absent"), cell("byes"),
                    cell("status")});
  }
  if (csv == written_) return;
  std::ofstream file(path_, std::ios::binary);
  file << csv;
  file.close();
  if (!file && !has_failed_) std::cerr << printable(path_) << ": cannot write to it\n";
  has_failed_ = !file;
  written_ = has_failed_ ? "" : csv;
}

}  // namespace dicehall::client
