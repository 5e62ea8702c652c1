#include <csignal>
#include <iostream>

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "protocol/process.hpp"
#include "protocol/text.hpp"
#include "protocol/text_file.hpp"
#include "server/app/commands.hpp"
#include "server/net/server.hpp"
#include "server/store/data_directory.hpp"

namespace dicehall {
namespace {

using std::chrono::days;
using std::chrono::milliseconds;
using std::chrono::minutes;
using std::chrono::seconds;

void set_listen_address(NetSettings& net, std::string_view address) {
  const std::size_t colon = address.rfind(':');
  const auto port = parse_integer(address.substr(colon + 1));
  if (colon == std::string_view::npos || colon == 0 || !port || *port < 0 || *port > UINT16_MAX) {
    throw BadInput("is not HOST:PORT, such as 127.0.0.1:7070 or [::]:7070");
  }
  std::string_view host = address.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  net.host = host;
  net.port = static_cast<std::uint16_t>(*port);
}

void set_log_level(const std::string& name) {
  const auto level = spdlog::level::from_str(name);
  if (level == spdlog::level::off && name != "off") {
    throw BadInput("is not one of debug, info, warn, error and off");
  }
  spdlog::set_level(level);
}

void declare_limits(const Command& limits, HallSettings& hall, NetSettings& net) {
  limits.number("--max-message-bytes", net.max_message_bytes, "Size of a request");
  limits.number("--max-depth", hall.max_depth, "Nesting of a request");
  limits.number("--max-name-length", hall.max_name_characters, "Characters in a name");
  limits.number("--max-chat-length", hall.max_chat_characters, "Characters in a line of chat");
  limits.number("--chat-limit", hall.chats_per_minute, "Lines of chat a minute per player");
  limits.number("--analysis-limit", hall.analyses_per_minute,
                "Costly analyses a minute per player");
  limits.number("--max-output-bytes", net.max_output_bytes, "Unsent output per connection");
  limits.time<seconds>("--hello-seconds", net.hello_within, "Time to say hello");
  limits.time<seconds>("--ping-seconds", net.ping_after, "Silence before a ping");
  limits.time<seconds>("--silence-seconds", net.drop_after,
                       "Silence before a connection is dropped");
  limits.number("--rate-limit", hall.requests_per_second,
                "Requests a second per connection, in bursts of twice as many");
  limits.number("--connections-per-ip", net.connections_per_address, "Connections per address");
  limits.number("--signups-per-ip", hall.signups_per_hour, "New players an hour per address");
  limits.number("--guesses-per-ip", hall.guesses_per_hour,
                "Wrong table ids and tokens an hour per address");
  limits.number("--tables-per-player", hall.tables_per_player, "Unfinished tables per player");
  limits.number("--tables-per-connection", hall.tables_per_connection,
                "Tables that a connection hears");
  limits.number("--max-connections", net.max_connections, "Connections in all");
  limits.number("--max-tables", hall.max_tables, "Unfinished tables in all");
  limits.number("--max-updates", hall.updates_per_table, "Updates before a table is closed");
  limits.time<minutes>("--abandon-minutes", hall.abandon_after,
                       "Standstill before a table is closed");
  limits.time<days>("--keep-days", hall.keep_for,
                    "How long finished tables and unused players are kept");
}

void prepare_process() {
  // A closed pipe or a limit on file size should fail a write, not end the server.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  raise_descriptor_limit();
}

int run_server(const ServerSettings& settings) {
  prepare_process();
  const DataDirectory directory(settings.data_directory);
  const auto store = directory.open_store();
  serve(settings.hall, settings.net, *store, [](const std::string& address) {
    std::cout << "listening on ws://" << address << "/v1/ws\n" << std::flush;
  });
  return EXIT_SUCCESS;
}

}  // namespace

void declare_serving(const Command& program, ServerSettings& settings) {
  spdlog::set_default_logger(spdlog::stderr_logger_mt("dicehall"));
  spdlog::set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %l %v", spdlog::pattern_time_type::utc);

  const Command flags = program.with_environment();
  flags.option("--listen", "HOST:PORT", "Where to serve; port 0 picks a free one [127.0.0.1:7070]",
               [&](const std::string& address) { set_listen_address(settings.net, address); });
  flags.text("--data", "DIR", settings.data_directory, "Where players and tables are kept");
  flags.time<milliseconds>("--bot-delay-ms", settings.hall.bot_delay, "How long house bots think");
  flags.time<seconds>("--turn-seconds", settings.hall.turn_time,
                      "Time for an action, where a table names none; 0 is no clock");
  flags.time<milliseconds>("--commit-interval-ms", settings.net.commit_interval,
                           "How often a busy server commits; more saves CPU and adds latency");
  flags.list("--allow-origin", "ORIGIN", settings.net.allowed_origins,
             "Another site whose pages may connect, or *");
  flags.option("--log-level", "LEVEL", "debug, info, warn, error or off [info]", set_log_level);
  declare_limits(flags.under("Limits (0 lifts one)"), settings.hall, settings.net);
  program.action([&] { return run_server(settings); });
}

}  // namespace dicehall
