// The commands that speak to a running server.

#include <iostream>
#include <thread>

#include <boost/algorithm/string/trim.hpp>
#include <fmt/chrono.h>
#include <fmt/ranges.h>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"
#include "server/app/commands.hpp"
#include "server/net/http_client.hpp"

namespace dicehall {
namespace {

constexpr unsigned http_ok = 200;
constexpr unsigned http_unavailable = 503;

struct AdminOptions {
  const NetSettings& net;
  std::string argument;
  bool json = false;
};

int check_health(const NetSettings& net) {
  const HttpReply reply = fetch({.server = net.private_listen.value_or(net.listen),
                                 .path = "/readyz",
                                 .patience = std::chrono::seconds(3)});
  std::cout << printable(boost::trim_copy(reply.body)) << '\n';
  return reply.status == http_ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

/// Sends a request of at most one field, and throws if it is refused.
JsonValue ask_server(const NetSettings& net, std::string_view type, std::string_view field,
                     const std::string& value) {
  if (net.admin_secret.empty()) throw BadInput("set DICEHALL_ADMIN_SECRET to the server's secret");
  JsonWriter json;
  json.begin_message(type);
  if (!field.empty()) json.field(field, value);
  const HttpCall call{net.private_listen.value_or(net.listen), "/v1/admin",
                      json.end_object().take(), net.admin_secret, std::chrono::hours(1)};
  HttpReply reply = fetch(call);
  for (int tries_left = 40; reply.status == http_unavailable && tries_left > 0; --tries_left) {
    std::this_thread::sleep_for(std::chrono::milliseconds(250));
    reply = fetch(call);
  }
  if (!reply.body.starts_with('{')) {
    throw std::runtime_error(
        fmt::format("HTTP {}: {}", reply.status, printable(boost::trim_copy(reply.body))));
  }
  JsonValue answer = JsonValue::parse(reply.body);
  if (reply.status == http_ok) return answer;
  const std::string cause = printable(answer["message"].text());
  if (answer["code"].text().starts_with("bad_")) throw BadInput(cause);
  throw std::runtime_error(cause);
}

std::string table_line(const JsonValue& table) {
  if (table["status"].text() == "damaged") return table["table"].text() + "  damaged";
  std::vector<std::string> seats;
  for (const JsonValue& seat : table["seats"].items()) {
    if (!seat.is_null())
      seats.push_back(fmt::format("{} ({})", seat["name"].text(), seat["player"].text()));
  }
  return fmt::format("{}  {:5}  {:7}  {}", table["table"].text(), table["game"].text(),
                     table["status"].text(), fmt::join(seats, ", "));
}

std::string player_line(const JsonValue& player) {
  const auto addresses = player["addresses"].texts();
  const std::string where =
      addresses.empty()
          ? fmt::format("seen {:%F}", fmt::gmtime(player["last_seen"].integer() / 1000))
          : fmt::format("online from {}", fmt::join(addresses, ", "));
  return fmt::format("{}  {}{}  {}", player["player"].text(), where,
                     player["banned"].boolean() ? ", banned" : "", player["name"].text());
}

std::string ban_line(const JsonValue& ban) {
  return ban.text();
}

int report_done(const JsonValue& answer) {
  const auto unerased = answer.find("unerased");
  if (!unerased) {
    std::cout << "done\n";
    return EXIT_SUCCESS;
  }
  std::cerr << "The player is deleted, but the store is damaged, and their name may remain in:\n";
  for (const std::string& place : unerased->texts()) std::cerr << "  " << printable(place) << '\n';
  std::cerr << "`dicehall-server check` says what is wrong.\n";
  return EXIT_FAILURE;
}

void declare_listing(const Command& admin, const std::shared_ptr<AdminOptions>& options,
                     const std::string& what, const std::string& help,
                     std::string (*line)(const JsonValue&)) {
  const Command listing = admin.subcommand(what, help);
  listing.flag("--json", options->json, "Print JSON Lines");
  listing.action([=] {
    std::optional<JsonValue> next;
    do {
      const JsonValue page =
          ask_server(options->net, what, next ? "after" : "", next ? next->text() : "");
      for (const JsonValue& item : page[what].items())
        std::cout << (options->json ? item.dump() : printable(line(item))) << '\n';
      next = page.find("next");
    } while (next);
    return EXIT_SUCCESS;
  });
}

}  // namespace

void declare_admin_commands(const Command& program, const NetSettings& settings) {
  program.subcommand("health", "Exit with 0 if the server at --listen is ready").action([&] {
    return check_health(settings);
  });

  const Command admin = program.subcommand("admin", "Administer the server at --listen");
  const auto options = std::make_shared<AdminOptions>(AdminOptions{settings});
  declare_listing(admin, options, "tables", "List the unfinished tables, private ones too",
                  table_line);
  declare_listing(admin, options, "players", "List the players", player_line);
  declare_listing(admin, options, "bans", "List the banned players and addresses", ban_line);

  const auto declare = [&](const std::string& name, const std::string& help,
                           const std::string& field, const std::string& field_help) {
    const Command command = admin.subcommand(name, help);
    command.text(field, field, options->argument, field_help);
    command.action(
        [=] { return report_done(ask_server(options->net, name, field, options->argument)); });
  };
  declare("close", "End a table, with no result", "table", "Its id");
  declare("ban", "Expel a player or an address, and keep them out", "who",
          "A player's id, or an IP address");
  declare("unban", "Lift a ban", "who", "A player's id, or an IP address");
  declare("delete", "Delete a player, and take their name out of every log", "player", "Their id");
  declare("notice", "Show a line of text to everyone connected", "text", "Up to 500 characters");
  admin.action(
      []() -> int { throw BadInput("admin needs a command; see `dicehall-server admin --help`"); });
  admin.examples(
      "  export DICEHALL_ADMIN_SECRET=...    # the server's own\n"
      "  dicehall-server admin tables\n"
      "  dicehall-server admin notice 'Back in five minutes'");
}

}  // namespace dicehall
