// The flags of serving.

#include <boost/algorithm/string/trim.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>

#include "common/files/text_file.hpp"
#include "common/text/host_and_port.hpp"
#include "common/text/text.hpp"
#include "common/text/url.hpp"
#include "server-cli/commands.hpp"
#include "server-cli/logging.hpp"

namespace dicehall {
namespace {

using std::chrono::days;
using std::chrono::milliseconds;
using std::chrono::minutes;
using std::chrono::seconds;

constexpr const char* is_empty_password =
    "is empty, as when a `$` in it is taken for a variable. For a public server, leave it out";

Endpoint read_endpoint(std::string_view text) {
  const auto address = parse_host_and_port(text);
  if (address && address->port) return {address->host, *address->port};
  throw BadInput("is not HOST:PORT, such as 127.0.0.1:7070 or [::]:7070");
}

IpAddress read_network(const std::string& text) {
  if (const auto network = IpAddress::parse(text)) return *network;
  throw BadInput("is not an address or a network, such as 127.0.0.1 or 10.0.0.0/8");
}

/// As a browser sends it.
std::string origin_of(boost::urls::url url) {
  if (url.port() == (url.scheme_id() == boost::urls::scheme::https ? "443" : "80"))
    url.remove_port();
  return ascii_lowercase(std::string(url.encoded_origin()));
}

std::string read_origin(const std::string& given) {
  std::string text = boost::trim_copy(given);
  if (text == "*" || text == "null") return text;
  // It goes into a header.
  constexpr auto plain = boost::urls::unreserved_chars + ":/[]";
  const auto url = parse_url(text);
  if (!url || url->host().empty() || url->path().size() > 1 || !std::ranges::all_of(text, plain))
    throw BadInput("is not an origin, such as https://example.org or http://localhost:5173, nor *");
  return origin_of(*url);
}

void set_public_url(ServerSettings& settings, std::string text) {
  if (text.ends_with('/')) text.pop_back();
  // It has no login, query or fragment, and players paste it into shells.
  constexpr auto plain = boost::urls::unreserved_chars + ":/[]%";
  auto url = parse_url(text);
  const bool is_http = text.starts_with("http://") || text.starts_with("https://");
  if (!url || !is_http || url->host().empty() || !std::ranges::all_of(text, plain)) {
    throw BadInput(
        "is not an ASCII address such as https://dice.example.org or https://example.org/dice/");
  }
  const std::string path(url->encoded_path());
  for (const char* rewritten_by_browsers : {"//", "/./", "/../"}) {
    if ((path + "/").find(rewritten_by_browsers) != std::string::npos)
      throw BadInput(fmt::format("has {} in its path", rewritten_by_browsers));
  }
  settings.hall.public_url = text;
  settings.net.public_origin = origin_of(*url);
  // A path that begins like the server's own cannot be told from them, so the proxy must remove it.
  const std::string first = path.empty() ? "" : url->segments().front();
  if (first != "v1" && first != "js" && first != "css") settings.net.public_path = path;
}

void declare_network(CLI::App& program, ServerSettings& settings) {
  NetSettings& net = settings.net;
  add_parsed(program, "--listen", "Where to serve; port 0 picks a free one [127.0.0.1:7070]",
             [&](const std::string& address) { net.listen = read_endpoint(address); })
      ->type_name("HOST:PORT");
  add_parsed(program, "--private-listen", "Serve /metrics and administration here instead",
             [&](const std::string& address) { net.private_listen = read_endpoint(address); })
      ->type_name("HOST:PORT");
  add_parsed(program, "--public-url", "Where players reach the server, for invite links",
             [&](const std::string& url) { set_public_url(settings, url); })
      ->type_name("URL");
  add_parsed(
      program, "--trusted-proxy", "Believe X-Forwarded-For from here",
      [&](const std::string& network) { net.trusted_proxies.push_back(read_network(network)); })
      ->type_name("CIDR ...")
      ->take_all()
      ->delimiter(',');
  add_parsed(program, "--allow-origin", "Another site that may connect, fetch and frame, or *",
             [&](const std::string& origin) { net.allowed_origins.push_back(read_origin(origin)); })
      ->type_name("ORIGIN ...")
      ->take_all()
      ->delimiter(',');
  add_parsed(program, "--password", "Ask new players for this", [&](const std::string& password) {
    if (password.empty()) throw BadInput(is_empty_password);
    settings.hall.password = password;
  })->type_name("TEXT");
  program.add_option("--admin-secret", net.admin_secret,
                     "Turn administration on; 16 characters or more");
}

void declare_limits(CLI::App& program, ServerSettings& settings) {
  HallSettings& hall = settings.hall;
  NetSettings& net = settings.net;
  add_number(program, "--max-message-bytes", net.max_message_bytes, "Size of a request");
  add_number(program, "--max-depth", hall.max_depth, "Nesting of a request");
  add_number(program, "--max-name-length", hall.max_name_characters, "Characters in a name");
  add_number(program, "--max-chat-length", hall.max_chat_characters,
             "Characters in a line of chat");
  add_number(program, "--chat-limit", hall.chats_per_minute, "Lines of chat a minute per player");
  add_number(program, "--analysis-limit", hall.analyses_per_minute,
             "Costly analyses a minute per player");
  add_number(program, "--report-limit", hall.reports_per_hour,
             "Reports an hour per player; ten times that per address");
  add_number(program, "--log-limit", hall.events_per_minute,
             "Events of each kind a minute in the log");
  add_number(program, "--max-output-bytes", net.max_output_bytes, "Unsent output per connection");
  add_time<seconds>(program, "--hello-seconds", net.hello_within, "Time to say hello");
  add_time<seconds>(program, "--idle-seconds", net.idle_for, "Time between two HTTP requests");
  add_time<seconds>(program, "--ping-seconds", net.ping_after, "Silence before a ping");
  add_time<seconds>(program, "--silence-seconds", net.drop_after,
                    "Silence before a connection is dropped");
  add_number(program, "--rate-limit", hall.requests_per_second,
             "Requests a second per connection, in bursts of twice as many");
  add_number(program, "--work-per-ip", hall.bytes_per_second,
             "Bytes a second to and from an address; more is slowed down");
  add_number(program, "--store-per-ip", settings.stored_per_second,
             "Bytes a second that an address adds to the store [100000]", 0, INT32_MAX);
  add_number(program, "--min-free-mb", settings.min_free_megabytes,
             "Room for the store, below which no table is opened [256, or a quarter of all]", 0,
             INT32_MAX);
  add_number(program, "--max-store-mb", settings.max_store_megabytes,
             "Room for the store in all, if less than its disk, or if that is PostgreSQL's", 0,
             INT32_MAX);
  add_number(program, "--connections-per-ip", net.connections_per_address,
             "Connections per address");
  add_number(program, "--signups-per-ip", hall.signups_per_hour, "New players an hour per address");
  add_number(program, "--guesses-per-ip", hall.guesses_per_hour,
             "Wrong table ids, and wrong passwords, an hour per address");
  add_number(program, "--tables-per-player", hall.tables_per_player,
             "Unfinished tables per player");
  add_number(program, "--tournaments-per-player", hall.tournaments_per_player,
             "Unfinished tournaments that a player organises or has entered");
  add_number(program, "--tables-per-ip", settings.tables_per_address,
             "Unfinished tables opened from an address [twice --connections-per-ip]", 0, INT32_MAX);
  add_number(program, "--tables-per-connection", hall.tables_per_connection,
             "Tables that a connection hears");
  add_number(program, "--max-connections", net.max_connections, "Connections in all");
  add_number(program, "--max-tables", hall.max_tables, "Unfinished tables in all");
  add_number(program, "--max-updates", hall.updates_per_table, "Updates before a table is closed");
  add_parsed(program, "--abandon-minutes",
             "Standstill before a table is closed [30 days for people, 1 for bots]",
             [&](const std::string& text) {
               hall.abandon_after = std::chrono::ceil<Duration>(minutes(1) * read_amount(text));
             })
      ->type_name("N");
  add_time<days>(program, "--keep-days", hall.keep_for,
                 "Life of addresses, reports, casual games' logs, and guests with nothing to lose");
  add_time<days>(program, "--forget-days", hall.forget_after,
                 "Life of every unused player, and of every log and result");
}

/// Refuses what a shell, or a file of settings, has most likely made of another secret.
void require_intact(const std::string& secret, const char* variable) {
  if (secret.size() > 1 && secret.front() == secret.back() &&
      (secret.front() == '"' || secret.front() == '\'')) {
    throw BadInput(fmt::format(
        "{} is in quotes, which would be part of it. Docker's files of settings take none",
        variable));
  }
}

void check_secrets(const ServerSettings& settings) {
  require_intact(settings.hall.password, "DICEHALL_PASSWORD");
  require_intact(settings.net.admin_secret, "DICEHALL_ADMIN_SECRET");
  require_intact(settings.hall.login_site.key, "DICEHALL_JWT_SECRET");
  // An empty variable never reaches its flag.
  if (settings.hall.password.empty() && std::getenv("DICEHALL_PASSWORD") != nullptr)
    throw BadInput(std::string("DICEHALL_PASSWORD ") + is_empty_password);
  // Wrong guesses at it are not limited, so that nobody can lock the operator out.
  constexpr std::size_t shortest_secret = 16;
  if (!settings.net.admin_secret.empty() && settings.net.admin_secret.size() < shortest_secret) {
    throw BadInput("--admin-secret is too short; `openssl rand -hex 16` makes a good one");
  }
}

}  // namespace

void declare_serving(CLI::App& program, ServerSettings& settings) {
  start_logging();
  program.add_option("--data", settings.data_directory, "Where players and tables are kept")
      ->type_name("DIR")
      ->capture_default_str();
  program.add_option("--games", settings.games_directory, "Serve each NAME.lua here as a game")
      ->type_name("DIR");
  add_time<milliseconds>(program, "--bot-delay-ms", settings.hall.bot_delay,
                         "How long house bots think");
  add_time<seconds>(program, "--turn-seconds", settings.hall.turn_time,
                    "Time for an action, where a table names none; 0 is no clock");
  add_time<milliseconds>(
      program, "--commit-interval-ms", settings.net.commit_interval,
      "How often a server commits while many tables play; more saves CPU and adds latency");
  add_parsed(program, "--log-level", "debug, info, warn, error or off [info]", set_log_level)
      ->type_name("LEVEL");
  add_parsed(program, "--log-format", "text or json [text]", set_log_format)->type_name("FORMAT");
  program.option_defaults()->group("Network and access");
  declare_network(program, settings);
  program.option_defaults()->group("Your site's logins");
  declare_logins(program, settings);
  program.option_defaults()->group("PostgreSQL and clusters");
  program
      .add_option("--database", settings.database, "Keep everything in PostgreSQL, not in --data")
      ->type_name("URL");
  program
      .add_option("--nats", settings.nats, "Be one node of a cluster, through these NATS servers")
      ->type_name("URL")
      ->delimiter(',');
  program
      .add_option("--nats-ca", settings.nats_ca_file,
                  "Use TLS to NATS, and trust this certificate authority too")
      ->type_name("FILE");
  add_time<seconds>(program, "--lease-seconds", settings.lease_length,
                    "How long a silent server keeps its tables");
  program.option_defaults()->group("Limits (0 lifts one)");
  declare_limits(program, settings);
  program.option_defaults()->group("Options");
  set_action(program, [&] {
    check_secrets(settings);
    complete_logins(settings);
    return run_server(settings);
  });
}

}  // namespace dicehall
