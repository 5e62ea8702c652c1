#include <algorithm>
#include <iostream>

#include <fmt/format.h>

#include "client-cli/records/asking.hpp"
#include "client-cli/records/cells.hpp"
#include "client-cli/records/records.hpp"
#include "client-cli/table/review.hpp"
#include "common/text/csv.hpp"

namespace dicehall::client {
namespace {

struct SeatStatistics {
  Seat seat;
  std::string name;
  PlayerId player;
  JsonValue statistics;  ///< The counts by statistic, and then by label.
};
BOOST_DESCRIBE_STRUCT(SeatStatistics, (), (seat, name, player, statistics))

/// What `--json` gives.
struct TableStatistics {
  TableId table;
  std::string game;
  Status status;
  std::vector<SeatStatistics> seats;  ///< Those that are taken.
};
BOOST_DESCRIBE_STRUCT(TableStatistics, (), (table, game, status, seats))

TableStatistics statistics_of(const TableView& view, const message::Stats& stats) {
  TableStatistics all{view.table, view.game, view.status};
  for (const Seat seat : first_seats(std::min(view.seats.size(), stats.seats.size()))) {
    const auto& occupant = view.seats[seat.index];
    const JsonValue& counts = stats.seats[seat.index];
    if (occupant && !counts.is_null())
      all.seats.push_back({seat, occupant->name, occupant->player, counts});
  }
  return all;
}

std::string statistics_csv(const TableStatistics& all) {
  std::string csv = csv_opening() + "table,game,seat,name,player,statistic,label,count\r\n";
  for (const auto& [seat, name, player, counts] : all.seats) {
    for (const auto& [statistic, by_label] : counts.members()) {
      for (const auto& [label, count] : by_label.members()) {
        csv +=
            csv_row(csv_cell(all.table.to_string()), csv_cell(all.game), seat.index, csv_name(name),
                    csv_cell(player), csv_cell(statistic), csv_cell(label), count.integer());
      }
    }
  }
  return csv;
}

std::string statistics_lines(const TableView& view, const message::Stats& stats) {
  std::string text =
      fmt::format("Table {}: {}, {}.\n", view.id, view.description.title, to_string(view.status));
  const TableStatistics all = statistics_of(view, stats);
  for (const SeatStatistics& taken : all.seats) {
    if (view.leaver_of(taken.seat) == nullptr)
      text += fmt::format("Player {} is {}.\n", taken.seat.index + 1, view.name(taken.seat));
  }
  return text + table_statistics(stats, view);
}

}  // namespace

int run_statistics(const Account& account, const std::string& table, Format format) {
  const bool is_new = !account.has_token();
  Asking asking(account);
  const Session& session = asking.session();
  if (is_new)
    std::cerr << "Signed up as " << session.name() << ", since only a player may ask for these.\n";
  const request::AboutTable about{TableId::parse(table).value()};
  // So that a player's look at their own game does not bring them back from being away.
  const auto joined = asking.ask<message::Joined>(request::Watch{about, {}, /*passive=*/true});
  const TableView view(session.catalog(), joined, session.player());
  const auto stats = asking.ask<message::Stats>(request::Stats{about});
  std::cout << (format == Format::json  ? json_line(statistics_of(view, stats))
                : format == Format::csv ? statistics_csv(statistics_of(view, stats))
                                        : statistics_lines(view, stats));
  return EXIT_SUCCESS;
}

}  // namespace dicehall::client
