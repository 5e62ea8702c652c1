#include <csignal>
#include <iostream>

#include <boost/url/rfc/unreserved_chars.hpp>

#include "common/files/text_file.hpp"
#include "common/flags/process.hpp"
#include "common/text/host_and_port.hpp"
#include "common/text/text.hpp"
#include "common/text/url.hpp"
#include "server-cli/commands.hpp"
#include "server/cluster/io/cluster_role.hpp"
#include "server/dice/practice_dice.hpp"
#include "server/net/leaseholder.hpp"
#include "server/net/server.hpp"
#include "server/store/sqlite/data_directory.hpp"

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
  // A path that begins like the server's own cannot be told from them, so the proxy must remove it.
  const std::string first = path.empty() ? "" : url->segments().front();
  if (first != "v1" && first != "js" && first != "css") settings.net.public_path = path;
}

void declare_network(const Command& flags, ServerSettings& settings) {
  NetSettings& net = settings.net;
  flags.option("--listen", "HOST:PORT", "Where to serve; port 0 picks a free one [127.0.0.1:7070]",
               [&](const std::string& address) { net.listen = read_endpoint(address); });
  flags.option("--private-listen", "HOST:PORT", "Serve /metrics and administration here instead",
               [&](const std::string& address) { net.private_listen = read_endpoint(address); });
  flags.option("--public-url", "URL", "Where players reach the server, for invite links",
               [&](const std::string& url) { set_public_url(settings, url); });
  flags.list(
      "--trusted-proxy", "CIDR", "Believe X-Forwarded-For from here",
      [&](const std::string& network) { net.trusted_proxies.push_back(read_network(network)); });
  flags.list("--allow-origin", "ORIGIN", net.allowed_origins,
             "Another site whose pages may connect, or *");
  flags.option("--password", "TEXT", "Ask new players for this", [&](const std::string& password) {
    if (password.empty()) throw BadInput(is_empty_password);
    settings.hall.password = password;
  });
  flags.text("--admin-secret", "TEXT", net.admin_secret,
             "Turn administration on; 16 characters or more");
}

void declare_limits(const Command& limits, ServerSettings& settings) {
  HallSettings& hall = settings.hall;
  NetSettings& net = settings.net;
  limits.number("--max-message-bytes", net.max_message_bytes, "Size of a request");
  limits.number("--max-depth", hall.max_depth, "Nesting of a request");
  limits.number("--max-name-length", hall.max_name_characters, "Characters in a name");
  limits.number("--max-chat-length", hall.max_chat_characters, "Characters in a line of chat");
  limits.number("--chat-limit", hall.chats_per_minute, "Lines of chat a minute per player");
  limits.number("--analysis-limit", hall.analyses_per_minute,
                "Costly analyses a minute per player");
  limits.number("--report-limit", hall.reports_per_hour,
                "Reports an hour per player; ten times that per address");
  limits.number("--log-limit", hall.events_per_minute, "Events of each kind a minute in the log");
  limits.number("--max-output-bytes", net.max_output_bytes, "Unsent output per connection");
  limits.time<seconds>("--hello-seconds", net.hello_within, "Time to say hello");
  limits.time<seconds>("--idle-seconds", net.idle_for, "Time between two HTTP requests");
  limits.time<seconds>("--ping-seconds", net.ping_after, "Silence before a ping");
  limits.time<seconds>("--silence-seconds", net.drop_after,
                       "Silence before a connection is dropped");
  limits.number("--rate-limit", hall.requests_per_second,
                "Requests a second per connection, in bursts of twice as many");
  limits.number("--work-per-ip", hall.bytes_per_second,
                "Bytes a second to and from an address; more is slowed down");
  limits.number("--store-per-ip", settings.stored_per_second,
                "Bytes a second that an address adds to the store [100000]", 0, INT32_MAX);
  limits.number("--min-free-mb", settings.min_free_megabytes,
                "Room for the store, below which no table is opened [256, or a quarter of all]", 0,
                INT32_MAX);
  limits.number("--max-store-mb", settings.max_store_megabytes,
                "Room for the store in all, if less than its disk, or if that is PostgreSQL's", 0,
                INT32_MAX);
  limits.number("--connections-per-ip", net.connections_per_address, "Connections per address");
  limits.number("--signups-per-ip", hall.signups_per_hour, "New players an hour per address");
  limits.number("--guesses-per-ip", hall.guesses_per_hour,
                "Wrong table ids, and wrong passwords, an hour per address");
  limits.number("--tables-per-player", hall.tables_per_player, "Unfinished tables per player");
  limits.number("--tournaments-per-player", hall.tournaments_per_player,
                "Unfinished tournaments that a player organises or has entered");
  limits.number("--tables-per-ip", settings.tables_per_address,
                "Unfinished tables opened from an address [twice --connections-per-ip]", 0,
                INT32_MAX);
  limits.number("--tables-per-connection", hall.tables_per_connection,
                "Tables that a connection hears");
  limits.number("--max-connections", net.max_connections, "Connections in all");
  limits.number("--max-tables", hall.max_tables, "Unfinished tables in all");
  limits.number("--max-updates", hall.updates_per_table, "Updates before a table is closed");
  limits.time<minutes>("--abandon-minutes", hall.abandon_after,
                       "Standstill before a table is closed [30 days for people, 1 for bots]");
  limits.time<days>(
      "--keep-days", hall.keep_for,
      "Life of addresses, reports, casual games' logs, and guests with nothing to lose");
  limits.time<days>("--forget-days", hall.forget_after,
                    "Life of every unused player, and of every log and result");
}

void prepare_process() {
  // A closed pipe or a limit on file size should fail a write, not end the server.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  raise_descriptor_limit();
}

void announce(const ServerSettings& settings, const Listening& on) {
  log_line(Severity::info, settings.hall.password.empty()
                               ? "the server is public: it asks for no password"
                               : "the server is private: new players need the password");
  std::cout << "listening on ws://" << on.main << "/v1/ws\n";
  if (!on.operators.empty()) std::cout << "metrics on http://" << on.operators << "/metrics\n";
  std::cout.flush();
}

#ifdef DICEHALL_POSTGRES
void serve_on_postgres(const ServerSettings& settings, PostgresStore& store, const MakeRole& role) {
  store.max_bytes = settings.max_store_megabytes * megabyte;
  serve(settings.hall, settings.net, store, role, [&](const Listening& on) {
    // From here on, players would be waiting too.
    store.database().limit_waiting();
    announce(settings, on);
  });
}
#endif

void serve_from_database([[maybe_unused]] const ServerSettings& settings) {
#ifdef DICEHALL_POSTGRES
  const Duration lease_length = std::max<Duration>(settings.lease_length, seconds(1));
  PostgresStore store(settings.database,
                      PostgresStore::Member{seed_from(random_bytes()), lease_length, true});
  serve_on_postgres(settings, store, leaseholder(store));
#else
  throw BadInput("--database: this server was built without libpq");
#endif
}

void serve_as_node([[maybe_unused]] ServerSettings& settings) {
#ifdef DICEHALL_CLUSTER
  if (settings.lease_length < seconds(1)) throw BadInput("--lease-seconds must be 1 or more");
  PostgresStore store(settings.database,
                      PostgresStore::Member{seed_from(random_bytes()), settings.lease_length});
  serve_on_postgres(settings, store,
                    cluster::member_of_cluster(store, settings.nats, settings.nats_ca_file));
#else
  throw BadInput("--nats: this server was built without libpq and the NATS client");
#endif
}

std::string explain(const StoreDamage& damage, const ServerSettings& settings) {
  return std::string("the store is too damaged to go on with: ") + damage.what() +
         ". `dicehall-server check` says what is wrong. " +
         (settings.database.empty() ? "Save what is sound with `dicehall-server backup FILE`, and "
                                      "`restore` that into an empty --data"
                                    : "Mend the database (REINDEX may do), or restore a backup and "
                                      "run `dicehall-server rekey`");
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
  // An empty variable never reaches its flag.
  if (settings.hall.password.empty() && std::getenv("DICEHALL_PASSWORD") != nullptr)
    throw BadInput(std::string("DICEHALL_PASSWORD ") + is_empty_password);
  // Wrong guesses at it are not limited, so that nobody can lock the operator out.
  constexpr std::size_t shortest_secret = 16;
  if (!settings.net.admin_secret.empty() && settings.net.admin_secret.size() < shortest_secret) {
    throw BadInput("--admin-secret is too short; `openssl rand -hex 16` makes a good one");
  }
}

int run_server(ServerSettings settings) {
  check_secrets(settings);
  if (const auto url = parse_url(settings.hall.public_url))
    settings.net.allowed_origins.emplace_back(url->encoded_origin());
  settings.hall.log = log_line;
  settings.hall.log_event = log_event;
  // So that lifting the one limit, for a proxy or for a load, lifts the other.
  settings.hall.tables_per_address =
      settings.tables_per_address.value_or(2 * settings.net.connections_per_address);
  if (settings.stored_per_second || settings.hall.bytes_per_second == 0)
    settings.hall.stored_per_second = settings.stored_per_second.value_or(0);
  if (settings.min_free_megabytes)
    settings.hall.min_free_bytes = *settings.min_free_megabytes * megabyte;
  settings.hall.stopwatch = read_stopwatch;
  prepare_process();
  if (settings.database.empty() && !settings.nats.empty())
    throw BadInput("--nats needs --database too");
  if (settings.database.empty()) {
    const DataDirectory directory(settings.data_directory);
    if (const auto made = directory.make_store_if_none()) {
      log_line(Severity::warning, "made a new, empty store, as there was none: " + made->string());
    }
    const auto store = directory.open_store();
    store->max_bytes = settings.max_store_megabytes * megabyte;
    serve(settings.hall, settings.net, *store, standalone(*store),
          [&](const Listening& on) { announce(settings, on); });
  } else if (settings.nats.empty()) {
    serve_from_database(settings);
  } else {
    serve_as_node(settings);
  }
  return EXIT_SUCCESS;
}

}  // namespace

void declare_serving(const Command& program, ServerSettings& settings) {
  const Command flags = program.with_environment();
  flags.text("--data", "DIR", settings.data_directory, "Where players and tables are kept");
  flags.time<milliseconds>("--bot-delay-ms", settings.hall.bot_delay, "How long house bots think");
  flags.time<seconds>("--turn-seconds", settings.hall.turn_time,
                      "Time for an action, where a table names none; 0 is no clock");
  flags.time<milliseconds>("--commit-interval-ms", settings.net.commit_interval,
                           "How often a busy server commits; more saves CPU and adds latency");
  declare_logging(flags);
  declare_network(flags.under("Network and access"), settings);
  const Command cluster = flags.under("PostgreSQL and clusters");
  cluster.text("--database", "URL", settings.database,
               "Keep everything in PostgreSQL, not in --data");
  cluster.list("--nats", "URL", settings.nats,
               "Be one node of a cluster, through these NATS servers");
  cluster.text("--nats-ca", "FILE", settings.nats_ca_file,
               "Use TLS to NATS, and trust this certificate authority too");
  cluster.time<seconds>("--lease-seconds", settings.lease_length,
                        "How long a silent server keeps its tables");
  declare_limits(flags.under("Limits (0 lifts one)"), settings);
  program.action([&] {
    try {
      return run_server(settings);
    } catch (const BadInput&) {
      throw;
    } catch (const StoreDamage& damage) {
      log_error(explain(damage, settings).c_str());
      return EXIT_FAILURE;
    } catch (const std::exception& failure) {
      log_error(failure.what());
      return EXIT_FAILURE;
    }
  });
}

}  // namespace dicehall
