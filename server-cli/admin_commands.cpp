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

const Endpoint& operators_port(const NetSettings& net) {
  return net.private_listen ? *net.private_listen : net.listen;
}

int check_health(const NetSettings& net) {
  const HttpReply reply = fetch(
      {.server = operators_port(net), .path = "/readyz", .patience = std::chrono::seconds(3)});
  std::cout << printable(boost::trim_copy(reply.body)) << '\n';
  return reply.status == http_ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

/// Throws if it is refused.
JsonValue ask_server(const NetSettings& net, std::string_view type, const Fields& fields) {
  if (net.admin_secret.empty()) throw BadInput("set DICEHALL_ADMIN_SECRET to the server's secret");
  JsonWriter json;
  json.begin_message(type);
  for (const auto& [name, value] : fields) json.key(name).raw(value);
  const HttpCall call{operators_port(net), "/v1/admin", json.end_object().take(), net.admin_secret,
                      std::chrono::hours(1)};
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

std::string as_typed(const std::string& text) {
  return text;
}

std::int64_t read_integer(const std::string& text) {
  if (const auto number = parse_integer(text)) return *number;
  throw BadInput("is not a number");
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
  AdminRequest(CLI::App& admin, const NetSettings& net, const std::string& name,
               const std::string& help)
      : command_(*admin.add_subcommand(name, help)), net_(net), type_(name) {
    std::ranges::replace(type_, '-', '_');
  }

  AdminRequest& text(const std::string& name, const std::string& help) {
    add_field(name, help, name, as_typed)->required();
    return *this;
  }

  AdminRequest& optional_text(const std::string& name, const std::string& help) {
    add_field(name, help, name.substr(name.find_first_not_of('-')), as_typed);
    return *this;
  }

  AdminRequest& number(const std::string& name, const std::string& help) {
    add_field(name, help, name, read_integer)->required();
    return *this;
  }

  AdminRequest& lasting(const std::string& otherwise) {
    add_field("--for", "How long, such as 30m, 2h or 7d", "seconds", read_seconds)
        ->type_name("TIME")
        ->default_str(otherwise);
    return *this;
  }

  AdminRequest& with_reason() {
    add_field("--reason", "Shown to those whom it stops", "reason", as_typed)->type_name("TEXT");
    return *this;
  }

  void acts() const {
    set_action(command_, [*this] { return report_done(ask_server(net_, type_, *fields_)); });
  }

  void tells(std::string (*text_of)(const JsonValue&)) const {
    command_.add_flag("--json", *as_json_, "Print JSON");
    set_action(command_, [*this, text_of] {
      print(ask_server(net_, type_, *fields_), text_of);
      return EXIT_SUCCESS;
    });
  }

  void lists(std::string (*text_of)(const JsonValue&)) const {
    command_.add_flag("--json", *as_json_, "Print JSON Lines");
    set_action(command_, [*this, text_of] {
      for (Fields fields;;) {
        const JsonValue page = ask_server(net_, type_, fields);
        for (const JsonValue& item : page[type_].items()) print(item, text_of);
        if (!page.find("next")) return EXIT_SUCCESS;
        fields["after"] = page["next"].dump();
      }
    });
  }

 private:
  template <class Value>
  CLI::Option* add_field(const std::string& name, const std::string& help, const std::string& key,
                         Value (*read)(const std::string&)) {
    return add_parsed(command_, name, help, [fields = fields_, key, read](const std::string& text) {
      (*fields)[key] = JsonWriter().value(read(text)).take();
    });
  }

  void print(const JsonValue& item, std::string (*text_of)(const JsonValue&)) const {
    std::cout << (*as_json_ ? item.dump() : text_of(item)) << '\n';
  }

  CLI::App& command_;
  const NetSettings& net_;
  std::string type_;
  std::shared_ptr<Fields> fields_ = std::make_shared<Fields>();
  std::shared_ptr<bool> as_json_ = std::make_shared<bool>();
};

}  // namespace

void declare_admin_commands(CLI::App& program, const NetSettings& settings) {
  set_action(*program.add_subcommand("health", "Exit with 0 if the server at --listen is ready"),
             [&] { return check_health(settings); });

  CLI::App& admin = *program.add_subcommand("admin", "Administer the server at --listen");
  const auto declare = [&](const std::string& name, const std::string& help) {
    return AdminRequest(admin, settings, name, help);
  };
  const std::string someone = "A player's id, or an IP address";
  declare("tables", "List the unfinished tables, private ones too").lists(table_line);
  declare("table", "Tell what has happened at a table or a tournament")
      .text("table", "Its id")
      .tells(table_story);
  declare("close", "End a table, with no result").text("table", "Its id").acts();
  declare("players", "List the players").lists(player_line);
  declare("player", "Tell all that is known of a player")
      .optional_text("player", "Their id")
      .optional_text("--sub", "Or the `sub` of their login")
      .tells(player_story);
  declare("rename", "Give a player another name")
      .text("player", "Their id")
      .text("name", "The new name")
      .acts();
  declare("delete", "Delete a player, and take their name out of every log")
      .text("player", "Their id")
      .acts();
  declare("reports", "List what players have reported, with the chat").lists(report_text);
  declare("dismiss", "Delete a report").number("report", "Its number").acts();
  declare("orders", "List the bans, mutes, closed sign-ups and the notice").lists(order_line);
  declare("bans", "List the banned players and addresses").lists(ban_line);
  declare("ban", "Expel a player or an address, and keep them out")
      .text("who", someone)
      .lasting("until lifted")
      .with_reason()
      .acts();
  declare("unban", "Lift a ban").text("who", someone).acts();
  declare("mute", "Stop a player or an address from chatting and from changing names")
      .text("who", someone)
      .lasting("until lifted")
      .with_reason()
      .acts();
  declare("unmute", "Lift a mute").text("who", someone).acts();
  declare("close-signups", "Take no new players")
      .optional_text("who", "Only from this IP address")
      .lasting("until opened")
      .with_reason()
      .acts();
  declare("open-signups", "Take new players again")
      .optional_text("who", "The address that they were closed for")
      .acts();
  declare("notice", "Show everyone a line of text")
      .text("text", "Up to 500 characters")
      .lasting("1h")
      .acts();
  declare("withdraw-notice", "Take the notice down").acts();
  set_action(admin, []() -> int {
    throw BadInput("admin needs a command; see `dicehall-server admin --help`");
  });
  admin.footer(
      "Examples:\n"
      "  export DICEHALL_ADMIN_SECRET=...    # the server's own\n"
      "  dicehall-server admin tables\n"
      "  dicehall-server admin mute PLAYER --for 2h --reason 'Insults in chat'\n"
      "  dicehall-server admin notice 'Back in five minutes' --for 10m");
}

}  // namespace dicehall
