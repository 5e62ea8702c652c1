#include <iostream>

#include "client-cli/records/asking.hpp"
#include "client-cli/records/cells.hpp"
#include "client-cli/records/records.hpp"
#include "client-cli/table/review.hpp"

namespace dicehall::client {
namespace {

struct SeatStatistics {
  Seat seat;
  JsonValue occupant;
  JsonValue counts;  ///< By statistic, and then by label.
};

std::vector<SeatStatistics> taken_seats(const TableView& view, const JsonValue& statistics) {
  const auto occupants = view.joined["seats"].items(max_seats);
  const auto counts = statistics.items(max_seats);
  std::vector<SeatStatistics> seats;
  for (const Seat seat : first_seats(std::min(occupants.size(), counts.size()))) {
    if (!occupants[seat.index].is_null() && !counts[seat.index].is_null())
      seats.push_back({seat, occupants[seat.index], counts[seat.index]});
  }
  return seats;
}

std::string statistics_csv(const TableView& view, const JsonValue& statistics) {
  std::string csv = csv_opening() + "table,game,seat,name,player,statistic,label,count\r\n";
  for (const auto& [seat, occupant, counts] : taken_seats(view, statistics)) {
    for (const auto& [statistic, by_label] : counts.members()) {
      for (const auto& [label, count] : by_label.members()) {
        csv += csv_row({text_cell(view.id), text_cell(view.game.name), std::to_string(seat.index),
                        member_cell(occupant, "name"), member_cell(occupant, "player"),
                        text_cell(statistic), text_cell(label), std::to_string(count.integer())});
      }
    }
  }
  return csv;
}

std::string statistics_json(const TableView& view, const JsonValue& statistics) {
  JsonWriter json;
  json.begin_object().field("table", view.id).field("game", view.game.name);
  json.field("status", printable(view.status)).key("seats").begin_array();
  for (const auto& [seat, occupant, counts] : taken_seats(view, statistics)) {
    json.begin_object().field("seat", seat).field("name", printable(occupant["name"].text()));
    json.field("player", printable(occupant["player"].text()));
    json.key("statistics").raw(printable_json(counts)).end_object();
  }
  return json.end_array().end_object().take() + "\n";
}

std::string statistics_lines(const TableView& view, const JsonValue& statistics) {
  std::string text =
      fmt::format("Table {}: {}, {}.\n", view.id, view.game.title, printable(view.status));
  for (const SeatStatistics& taken : taken_seats(view, statistics)) {
    if (!view.leavers.contains(taken.seat.index))
      text += fmt::format("Player {} is {}.\n", taken.seat.index + 1, view.name(taken.seat));
  }
  return text + table_statistics(statistics, view);
}

}  // namespace

int run_statistics(const Account& account, const std::string& table, Format format) {
  const bool is_new = !account.has_token();
  Asking asking(account);
  const Session& session = asking.session();
  if (is_new)
    std::cerr << "Signed up as " << session.name() << ", since only a player may ask for these.\n";
  const JsonValue joined = asking.ask("watch", [&](JsonWriter& json) {
    // Passive, so that a player's look at their own game does not bring them back from being away.
    json.field("table", table).field("passive", true);
  });
  const TableView view(session.catalog(), joined, session.player());
  const JsonValue statistics =
      asking.ask("stats", [&](JsonWriter& json) { json.field("table", table); })["seats"];
  std::cout << (format == Format::json  ? statistics_json(view, statistics)
                : format == Format::csv ? statistics_csv(view, statistics)
                                        : statistics_lines(view, statistics));
  return EXIT_SUCCESS;
}

}  // namespace dicehall::client
