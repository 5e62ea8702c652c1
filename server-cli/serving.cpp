#include "server-cli/serving.hpp"

#include <csignal>
#include <iostream>

#include "common/files/text_file.hpp"
#include "common/flags/process.hpp"
#include "server-cli/logging.hpp"
#include "server/cluster/io/cluster_role.hpp"
#include "server/dice/practice_dice.hpp"
#include "server/net/leaseholder.hpp"
#include "server/net/server.hpp"
#include "server/shelf/game_folder.hpp"
#include "server/store/sqlite/data_directory.hpp"

namespace dicehall {
namespace {

using std::chrono::seconds;

/// Fills in what follows from the flags.
void complete(ServerSettings& settings) {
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
  if (const LoginSite& site = settings.hall.login_site; !site.algorithm.empty()) {
    log_line(Severity::info, fmt::format("it takes logins signed by {}, and guests: {}",
                                         site.algorithm, to_string(settings.hall.guests)));
  }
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

void serve_from_its_store(ServerSettings& settings) {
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
}

}  // namespace

int run_server(ServerSettings settings) {
  complete(settings);
  prepare_process();
  std::optional<GameFolder> games;
  if (!settings.games_directory.empty()) {
    games.emplace(settings.games_directory, [](bool is_error, const std::string& line) {
      log_line(is_error ? Severity::error : Severity::info, line);
    });
    settings.hall.shelf = [&games] { return games->shelf(); };
  }
  try {
    serve_from_its_store(settings);
    return EXIT_SUCCESS;
  } catch (const BadInput&) {
    throw;
  } catch (const StoreDamage& damage) {
    log_error(explain(damage, settings).c_str());
  } catch (const std::exception& failure) {
    log_error(failure.what());
  }
  return EXIT_FAILURE;
}

}  // namespace dicehall
