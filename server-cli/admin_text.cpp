#include "server-cli/admin_text.hpp"

#include <algorithm>

#include <fmt/chrono.h>
#include <fmt/ranges.h>

#include "common/text/text.hpp"

namespace dicehall {
namespace {

std::string time_text(const std::optional<JsonValue>& unix_ms) {
  return unix_ms ? fmt::format("{:%F %T}Z", fmt::gmtime(unix_ms->integer() / 1000))
                 : "(time unknown)";
}

std::string person(const JsonValue& who) {
  return printable(fmt::format("{} ({})", who["name"].text(), who["player"].text()));
}

/// Nothing if there are no items.
std::string section(const char* heading, const JsonValue& items, auto text_of) {
  std::string text;
  for (const JsonValue& item : items.items()) {
    for (const std::string& line : lines_of(text_of(item))) text += "\n  " + line;
  }
  return text.empty() ? "" : std::string("\n") + heading + text;
}

std::string seat_lines(const JsonValue& table) {
  const auto outcome = table.find("outcome");
  const std::vector<int> winners = outcome ? (*outcome)["winners"].integers() : std::vector<int>();
  std::string text;
  for (int number = 0; const JsonValue& seat : table["seats"].items()) {
    if (!seat.is_null()) {
      text += fmt::format("\nSeat {}: {}, {} actions, {} timeouts{}", number, person(seat),
                          seat["actions"].integer(), seat["timeouts"].integer(),
                          std::ranges::count(winners, number) != 0 ? ", won" : "");
    }
    ++number;
  }
  return text;
}

}  // namespace

std::string fields_text(const JsonValue& object, std::initializer_list<std::string_view> except) {
  constexpr std::string_view in_a_word = "abcdefghijklmnopqrstuvwxyz0123456789-_.:/";
  std::string text;
  for (const auto& [name, value] : object.members()) {
    if (std::ranges::count(except, name) != 0) continue;
    const bool is_word =
        value.is_text() && !value.text().empty() &&
        ascii_lowercase(value.text()).find_first_not_of(in_a_word) == std::string::npos;
    text += fmt::format(" {}={}", name, is_word ? value.text() : printable(value.dump()));
  }
  return text;
}

std::string table_line(const JsonValue& table) {
  if (table["status"].text() == "damaged") return table["table"].text() + "  damaged";
  std::vector<std::string> seats;
  for (const JsonValue& seat : table["seats"].items()) {
    if (!seat.is_null()) seats.push_back(person(seat));
  }
  return printable(fmt::format("{}  {:5}  {:7}  {}", table["table"].text(), table["game"].text(),
                               table["status"].text(), fmt::join(seats, ", ")));
}

std::string player_line(const JsonValue& player) {
  const auto addresses = player["addresses"].texts();
  const std::string where =
      addresses.empty()
          ? fmt::format("seen {:%F}", fmt::gmtime(player["last_seen"].integer() / 1000))
          : fmt::format("online from {}", fmt::join(addresses, ", "));
  return printable(fmt::format("{}  {}{}  {}", player["player"].text(), where,
                               player["banned"].boolean() ? ", banned" : "",
                               player["name"].text()));
}

std::string ban_line(const JsonValue& ban) {
  return printable(ban.text());
}

std::string order_line(const JsonValue& order) {
  const auto who = order.find("who");
  const auto until = order.find("until");
  const auto text = order.find("text");
  return printable(fmt::format("{:14}  {}  until {}{}", order["kind"].text(),
                               who ? who->text() : "everyone", until ? time_text(until) : "lifted",
                               text ? "  " + text->text() : ""));
}

std::string report_text(const JsonValue& report) {
  std::string text = fmt::format("Report {}, {}, at table {}\n  About {}\n  By {}",
                                 report["number"].integer(), time_text(report["time"]),
                                 report["table"].text(), person(report), person(report["by"]));
  if (const auto reason = report.find("reason")) text += "\n  Reason: " + printable(reason->text());
  // The mark comes first, where no name can forge it.
  for (const JsonValue& line : report["chat"].items())
    text += fmt::format("\n  {} {}: {}", line["player"] == report["player"] ? '>' : '|',
                        person(line), printable(line["text"].text()));
  return text;
}

std::string table_story(const JsonValue& table) {
  std::string text = "Table " + table["table"].text() + ":" +
                     fields_text(table, {"type", "table", "opened", "changed", "outcome", "seats",
                                         "omitted", "story"});
  text += seat_lines(table) + "\n" + time_text(table.find("opened")) + "  opened";
  if (const auto omitted = table["omitted"].integer(); omitted != 0)
    text += fmt::format("\n({} earlier events are left out)", omitted);
  for (const JsonValue& line : table["story"].items())
    text += fmt::format("\n{}  {}{}", time_text(line.find("at")), line["type"].text(),
                        fields_text(line, {"at", "type"}));
  const auto outcome = table.find("outcome");
  return text + "\n" + time_text(table.find("changed")) +
         (outcome ? "  ended" + fields_text(*outcome, {}) : "  latest update");
}

std::string player_story(const JsonValue& player) {
  const auto address = player.find("last_address");
  const auto addresses = player["addresses"].texts();
  const auto id_of = [](const JsonValue& table) { return table.text(); };
  const auto game_line = [](const JsonValue& game) {
    return time_text(game["ended"]) + " " + fields_text(game, {"ended"});
  };
  const auto subject = player.find("sub");
  return fmt::format("{}{}{}\nSigned up: {}\nLast seen: {}\nLast address: {}", person(player),
                     player["bot"].boolean() ? ", a bot" : "",
                     subject ? "\nLogin: " + printable(subject->text()) : "",
                     time_text(player.find("signed_up")),
                     addresses.empty() ? time_text(player["last_seen"]) + " or a little later"
                                       : fmt::format("online from {}", fmt::join(addresses, ", ")),
                     address ? address->text() : "unknown") +
         section("Orders:", player["orders"], order_line) +
         section("Sits at:", player["tables"], id_of) +
         section("Tournaments:", player["tournaments"], id_of) +
         section("Recent games:", player["games"], game_line) +
         section("Reported:", player["reports"], report_text);
}

}  // namespace dicehall
