#include <iostream>

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client-cli/records/asking.hpp"
#include "client-cli/records/cells.hpp"
#include "client-cli/records/records.hpp"
#include "client-cli/table/reports.hpp"
#include "common/text/csv.hpp"

namespace dicehall::client {
namespace {

std::string history_csv(const message::History& history) {
  const auto number = [](std::optional<int> rating) {
    return rating ? std::to_string(*rating) : "";
  };
  std::string csv = csv_opening() + "table,game,ended,result,against,rating_before,rating\r\n";
  for (const message::PastGame& game : history.games) {
    csv += csv_row(csv_cell(game.table.to_string()), csv_cell(game.game),
                   fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(game.ended / 1000)),
                   csv_cell(to_string(game.result)),
                   csv_name(fmt::format("{}", fmt::join(game.against, ", "))),
                   number(game.rating_before), number(game.rating));
  }
  return csv;
}

}  // namespace

int run_history(const Account& account, const std::string& game, Format format) {
  message::History history;
  if (format == Format::text) {
    if (account.has_token()) history = Asking(account).ask<message::History>(history_request(game));
    std::cout << history_text(history) << std::flush;
    if (history.next) std::cerr << "These are the latest. --csv and --json give them all.\n";
    return EXIT_SUCCESS;
  }
  if (account.has_token()) {
    history.games = Asking(account).whole_history(game);
  } else {
    std::cerr << account.no_token_text() << ".\n";
  }
  std::cout << (format == Format::json ? json_line(history) : history_csv(history));
  return EXIT_SUCCESS;
}

}  // namespace dicehall::client
