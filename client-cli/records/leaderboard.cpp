#include <iostream>

#include "client-cli/records/asking.hpp"
#include "client-cli/records/cells.hpp"
#include "client-cli/records/records.hpp"
#include "client-cli/table/reports.hpp"
#include "common/files/text_file.hpp"
#include "common/text/csv.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

/// Signs nobody up.
message::Leaderboard strangers_leaderboard(const Account& account, const std::string& game) {
  Loop loop;
  std::string body;
  const auto failure = await_download(
      download_leaderboard, loop, {.server = account.server, .password = account.password}, game,
      {.line = [&](std::string_view text) { body = text; }, .waiting = notice_of_waiting()});
  if (!failure) return read_message<message::Leaderboard>(parse_printable(body));
  if (failure->status == 401) {
    throw BadInput(std::string(account.password.empty()
                                   ? "this server is private, and needs a password"
                                   : "that is not this server's password") +
                   "; give it with --password or DICEHALL_PASSWORD");
  }
  if (failure->error) throw_refusal(read_message<message::Error>(*failure->error));
  throw std::runtime_error(no_server_text(account.server, failure->reason));
}

std::string leaderboard_csv(const message::Leaderboard& leaderboard) {
  std::string csv =
      csv_opening() + "rank,name,player,bot,rating,deviation,floor,games,provisional\r\n";
  for (const message::Standing& one : leaderboard.players) {
    csv += csv_row(one.rank, csv_name(one.name), csv_cell(one.player), one.bot, one.rating,
                   one.deviation, one.floor, one.games, one.provisional);
  }
  return csv;
}

}  // namespace

int run_leaderboard(const Account& account, const std::string& game, Format format) {
  // A player gets their own rank with it.
  const auto leaderboard =
      account.has_token()
          ? Asking(account).ask<message::Leaderboard>(request::Leaderboard{printable(game)})
          : strangers_leaderboard(account, game);
  std::cout << (format == Format::json  ? json_line(leaderboard)
                : format == Format::csv ? leaderboard_csv(leaderboard)
                                        : leaderboard_text(leaderboard));
  return EXIT_SUCCESS;
}

}  // namespace dicehall::client
