#include <iostream>

#include "client-cli/net/download.hpp"
#include "client-cli/records/asking.hpp"
#include "client-cli/records/cells.hpp"
#include "client-cli/records/records.hpp"
#include "client-cli/table/reports.hpp"
#include "common/files/text_file.hpp"

namespace dicehall::client {
namespace {

/// Signs nobody up.
JsonValue strangers_leaderboard(const Account& account, const std::string& game) {
  Loop loop;
  std::string body;
  std::optional<DownloadFailure> failure;
  download_leaderboard(loop, {.server = account.server, .password = account.password}, game,
                       {.line = [&](std::string_view text) { body = text; },
                        .ended =
                            [&](const std::optional<DownloadFailure>& failed) {
                              failure = failed;
                              loop.stop(EXIT_SUCCESS);
                            },
                        .waiting = notice_of_waiting()});
  loop.run();
  if (!failure) return JsonValue::parse(body);
  if (failure->status == 401) {
    throw BadInput(std::string(account.password.empty()
                                   ? "this server is private, and needs a password"
                                   : "that is not this server's password") +
                   "; give it with --password or DICEHALL_PASSWORD");
  }
  if (failure->error) throw_if_error(*failure->error);
  throw std::runtime_error(no_server_text(account.server, failure->reason));
}

/// A player gets their own rank with it.
JsonValue fetch_leaderboard(const Account& account, const std::string& game) {
  if (!account.has_token()) return strangers_leaderboard(account, game);
  Asking asking(account);
  const Report report = Report::leaderboard(game);
  return asking.ask(report.type, report.fields);
}

std::string leaderboard_csv(const JsonValue& leaderboard) {
  const std::vector<std::string> columns{"rank",      "name",  "player", "bot",        "rating",
                                         "deviation", "floor", "games",  "provisional"};
  std::string csv = csv_opening() + csv_row(columns);
  for (const JsonValue& player : leaderboard["players"].items()) {
    std::vector<std::string> cells;
    cells.reserve(columns.size());
    for (const std::string& column : columns) cells.push_back(member_cell(player, column));
    csv += csv_row(cells);
  }
  return csv;
}

std::string leaderboard_json(const JsonValue& leaderboard) {
  JsonWriter json;
  json.begin_object();
  for (const char* key : {"game", "players", "you"}) {
    if (const auto value = leaderboard.find(key)) json.key(key).raw(printable_json(*value));
  }
  return json.end_object().take() + "\n";
}

}  // namespace

int run_leaderboard(const Account& account, const std::string& game, Format format) {
  const JsonValue leaderboard = fetch_leaderboard(account, game);
  std::cout << (format == Format::json  ? leaderboard_json(leaderboard)
                : format == Format::csv ? leaderboard_csv(leaderboard)
                                        : leaderboard_text(leaderboard));
  return EXIT_SUCCESS;
}

}  // namespace dicehall::client
