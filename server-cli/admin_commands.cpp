// The commands that speak to a running server.

#include <algorithm>
#include <iostream>
#include <map>
#include <thread>

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"
#include "server-cli/admin_text.hpp"
#include "server-cli/commands.hpp"
#include "server/net/http_client.hpp"

namespace dicehall {
namespace {

constexpr unsigned http_ok = 200;
constexpr unsigned http_unavailable = 503;

/// The fields of a request, each as JSON.
using Fields = std::map<std::string, std::string>;

int check_health(const NetSettings& net) {
  const HttpReply reply = fetch({.server = net.private_listen.value_or(net.listen),
                                 .path = "/readyz",
                                 .patience = std::chrono::seconds(3)});
  std::cout << printable(boost::trim_copy(reply.body)) << '\n';
  return reply.status == http_ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

/// Throws if it is refused.
JsonValue ask_server(const NetSettings& net, std::string_view type, const Fields& fields) {
  if (net.admin_secret.empty()) throw BadInput("set DICEHALL_ADMIN_SECRET to the server's secret");
  JsonWriter json;
  json.begin_message(type);
  for (const auto& [name, value] : fields) json.key(name).raw(value);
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

std::int64_t read_seconds(const std::string& given) {
  constexpr std::array<std::pair<std::string_view, std::int64_t>, 5> units{
      {{"seconds", 1}, {"minutes", 60}, {"hours", 3600}, {"days", 86'400}, {"weeks", 604'800}}};
  const std::string text = ascii_lowercase(boost::trim_copy(given));
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  const std::int64_t count = parse_integer(text.substr(0, digits)).value_or(0);
  const std::string unit = boost::trim_copy(text.substr(digits));
  for (const auto& [name, seconds] : units) {
    if (count > 0 && count <= INT32_MAX && !unit.empty() && name.starts_with(unit))
      return count * seconds;
  }
  throw BadInput("is not a whole number and a unit, such as 30m, 2h or 7d");
}

/// A subcommand of `admin`, whose arguments are the fields of one request.
class AdminRequest {
 public:
  AdminRequest(const Command& admin, const NetSettings& net, const std::string& name,
               const std::string& help)
      : command_(admin.subcommand(name, help)), net_(net), type_(name) {
    std::ranges::replace(type_, '-', '_');
  }

  /// It is optional if `placeholder` is empty.
  AdminRequest& text(const std::string& name, const std::string& placeholder,
                     const std::string& help) {
    return field(name, placeholder, help, name.substr(name.find_first_not_of('-')),
                 [](const std::string& text) { return text; });
  }

  AdminRequest& number(const std::string& name, const std::string& help) {
    return field(name, name, help, name, [](const std::string& text) {
      if (const auto number = parse_integer(text)) return *number;
      throw BadInput("is not a number");
    });
  }

  AdminRequest& lasting(const std::string& otherwise) {
    return field("--for", "TIME", "How long, such as 30m, 2h or 7d [" + otherwise + "]", "seconds",
                 read_seconds);
  }

  AdminRequest& with_reason() { return text("--reason", "TEXT", "Shown to those whom it stops"); }

  void acts() const {
    command_.action([*this] { return report_done(ask_server(net_, type_, *fields_)); });
  }

  void tells(std::string (*text_of)(const JsonValue&)) const {
    command_.flag("--json", *as_json_, "Print JSON");
    command_.action([*this, text_of] {
      print(ask_server(net_, type_, *fields_), text_of);
      return EXIT_SUCCESS;
    });
  }

  void lists(std::string (*text_of)(const JsonValue&)) const {
    command_.flag("--json", *as_json_, "Print JSON Lines");
    command_.action([*this, text_of] {
      for (Fields fields;;) {
        const JsonValue page = ask_server(net_, type_, fields);
        for (const JsonValue& item : page[type_].items()) print(item, text_of);
        if (!page.find("next")) return EXIT_SUCCESS;
        fields["after"] = page["next"].dump();
      }
    });
  }

 private:
  AdminRequest& field(const std::string& name, const std::string& placeholder,
                      const std::string& help, const std::string& key, auto read) {
    command_.option(name, placeholder, help,
                    [fields = fields_, key, read](const std::string& text) {
                      (*fields)[key] = JsonWriter().value(read(text)).take();
                    });
    return *this;
  }

  void print(const JsonValue& item, std::string (*text_of)(const JsonValue&)) const {
    std::cout << (*as_json_ ? item.dump() : text_of(item)) << '\n';
  }

  Command command_;
  const NetSettings& net_;
  std::string type_;
  std::shared_ptr<Fields> fields_ = std::make_shared<Fields>();
  std::shared_ptr<bool> as_json_ = std::make_shared<bool>();
};

}  // namespace

void declare_admin_commands(const Command& program, const NetSettings& settings) {
  program.subcommand("health", "Exit with 0 if the server at --listen is ready").action([&] {
    return check_health(settings);
  });

  const Command admin = program.subcommand("admin", "Administer the server at --listen");
  const auto declare = [&](const std::string& name, const std::string& help) {
    return AdminRequest(admin, settings, name, help);
  };
  const std::string someone = "A player's id, or an IP address";
  declare("tables", "List the unfinished tables, private ones too").lists(table_line);
  declare("table", "Tell what has happened at a table or a tournament")
      .text("table", "table", "Its id")
      .tells(table_story);
  declare("close", "End a table, with no result").text("table", "table", "Its id").acts();
  declare("players", "List the players").lists(player_line);
  declare("player", "Tell all that is known of a player")
      .text("player", "player", "Their id")
      .tells(player_story);
  declare("rename", "Give a player another name")
      .text("player", "player", "Their id")
      .text("name", "name", "The new name")
      .acts();
  declare("delete", "Delete a player, and take their name out of every log")
      .text("player", "player", "Their id")
      .acts();
  declare("reports", "List what players have reported, with the chat").lists(report_text);
  declare("dismiss", "Delete a report").number("report", "Its number").acts();
  declare("orders", "List the bans, mutes, closed sign-ups and the notice").lists(order_line);
  declare("bans", "List the banned players and addresses").lists(ban_line);
  declare("ban", "Expel a player or an address, and keep them out")
      .text("who", "who", someone)
      .lasting("until lifted")
      .with_reason()
      .acts();
  declare("unban", "Lift a ban").text("who", "who", someone).acts();
  declare("mute", "Stop a player or an address from chatting and from changing names")
      .text("who", "who", someone)
      .lasting("until lifted")
      .with_reason()
      .acts();
  declare("unmute", "Lift a mute").text("who", "who", someone).acts();
  declare("close-signups", "Take no new players")
      .text("who", "", "Only from this IP address")
      .lasting("until opened")
      .with_reason()
      .acts();
  declare("open-signups", "Take new players again")
      .text("who", "", "The address that they were closed for")
      .acts();
  declare("notice", "Show everyone a line of text")
      .text("text", "text", "Up to 500 characters")
      .lasting("1h")
      .acts();
  declare("withdraw-notice", "Take the notice down").acts();
  admin.action(
      []() -> int { throw BadInput("admin needs a command; see `dicehall-server admin --help`"); });
  admin.examples(
      "  export DICEHALL_ADMIN_SECRET=...    # the server's own\n"
      "  dicehall-server admin tables\n"
      "  dicehall-server admin mute PLAYER --for 2h --reason 'Insults in chat'\n"
      "  dicehall-server admin notice 'Back in five minutes' --for 10m");
}

}  // namespace dicehall
