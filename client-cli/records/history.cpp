#include <iostream>

#include <fmt/chrono.h>

#include "client-cli/records/asking.hpp"
#include "client-cli/records/cells.hpp"
#include "client-cli/records/records.hpp"
#include "client-cli/table/reports.hpp"

namespace dicehall::client {
namespace {

std::string history_csv(const std::vector<JsonValue>& games) {
  std::string csv = csv_opening() + "table,game,ended,result,against,rating_before,rating\r\n";
  for (const JsonValue& game : games) {
    const std::time_t ended = game["ended"].integer(0) / 1000;
    csv += csv_row({member_cell(game, "table"), member_cell(game, "game"),
                    fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(ended)),
                    member_cell(game, "result"),
                    name_cell(fmt::format("{}", fmt::join(game["against"].texts(), ", "))),
                    member_cell(game, "rating_before"), member_cell(game, "rating")});
  }
  return csv;
}

std::string history_json(const std::vector<JsonValue>& games) {
  JsonWriter json;
  json.begin_object().key("games").begin_array();
  for (const JsonValue& game : games) json.raw(printable_json(game));
  return json.end_array().end_object().take() + "\n";
}

void print_latest_games(const Account& account, const std::string& game) {
  if (!account.has_token()) {
    std::cout << no_history;
    return;
  }
  Asking asking(account);
  const Report report = Report::history(game);
  const JsonValue page = asking.ask(report.type, report.fields);
  std::cout << report.to_text(page, asking.session()) << std::flush;
  if (page.find("next")) std::cerr << "These are the latest. --csv and --json give them all.\n";
}

}  // namespace

int run_history(const Account& account, const std::string& game, Format format) {
  if (format == Format::text) {
    print_latest_games(account, game);
    return EXIT_SUCCESS;
  }
  std::vector<JsonValue> games;
  if (account.has_token()) {
    games = Asking(account).whole_history(game);
  } else {
    std::cerr << account.no_token_text() << ".\n";
  }
  std::cout << (format == Format::json ? history_json(games) : history_csv(games));
  return EXIT_SUCCESS;
}

}  // namespace dicehall::client
