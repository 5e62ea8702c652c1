#include "server/net/server.hpp"

#include <sstream>

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/signal_set.hpp>
#include <spdlog/spdlog.h>

#include "server/net/log_throttle.hpp"
#include "server/net/sessions.hpp"

namespace dicehall {
namespace {

using namespace std::chrono_literals;
using Acceptor = asio::basic_socket_acceptor<asio::ip::tcp, Executor>;

Task<> sleep_for(Steady::duration time) {
  Timer timer(co_await asio::this_coro::executor, time);
  co_await timer.async_wait(use_task);
}

Task<> wait_until(std::function<bool()> condition, Steady::duration at_most) {
  const auto deadline = Steady::now() + at_most;
  while (!condition() && Steady::now() < deadline) co_await sleep_for(2ms);
}

Task<> serve_connection(Driver& driver, std::shared_ptr<Connection> connection,
                        Connections::Port port) {
  try {
    auto upgrade = co_await serve_http(driver, *connection, port);
    if (upgrade) co_await serve_websocket(driver, *connection, std::move(upgrade));
  } catch (const boost::system::system_error& ended) {
    spdlog::debug("connection from {} ended: {}", connection->address(), ended.code().message());
  }
  driver.hall().end_fetch(connection->id());
  driver.connections().remove(*connection);
}

Task<> accept_connections(Acceptor& acceptor, Driver& driver, Connections::Port port) {
  LogThrottle warning;
  while (acceptor.is_open()) {
    auto [error, socket] = co_await acceptor.async_accept(asio::as_tuple(use_task));
    if (!error) {
      const auto connection = driver.connections().add(std::move(socket), port);
      asio::co_spawn(acceptor.get_executor(), serve_connection(driver, connection, port), rethrow);
    } else if (error == asio::error::no_descriptors && driver.connections().release_an_idle_one()) {
      continue;
    } else if (acceptor.is_open()) {
      // Most likely the descriptors have run out. Newcomers wait in the kernel's queue meanwhile.
      if (warning.is_due())
        spdlog::warn("cannot accept connections: {}; backing off", error.message());
      co_await sleep_for(100ms);
    }
  }
}

Task<> watch_deadlines(Driver& driver) {
  while (true) {
    co_await sleep_for(500ms);
    driver.connections().enforce_deadlines(driver.connection_handler());
  }
}

Task<> stop_on_signal(asio::signal_set& signals, Acceptor& acceptor, Driver& driver) {
  co_await signals.async_wait(use_task);
  spdlog::info("stopping");
  acceptor.close();
  driver.stop();
  co_await wait_until([&] { return driver.has_stopped(); }, 3s);
  if (!driver.has_stopped()) spdlog::warn("unwritten work is dropped; none was announced");
  driver.connections().close_all(CloseCode::going_away, "the server is stopping");
  co_await wait_until([&] { return driver.connections().size() == 0; }, 1s);
  acceptor.get_executor().context().stop();
}

Acceptor listen_on(asio::io_context& io, const Endpoint& where, std::string_view flag) {
  try {
    const auto found = asio::ip::tcp::resolver(io).resolve(where.host, std::to_string(where.port));
    return {io.get_executor(), found.begin()->endpoint()};
  } catch (const boost::system::system_error& error) {
    throw std::runtime_error(fmt::format("cannot listen on {}:{}: {}; choose another {}",
                                         where.host, where.port, error.code().message(), flag));
  }
}

std::string address_of(const Acceptor& acceptor) {
  std::ostringstream address;
  address << acceptor.local_endpoint();
  return address.str();
}

}  // namespace

void serve(const HallSettings& hall_settings, const NetSettings& net_settings, Store& store,
           const MakeRole& make_role, const std::function<void(const Listening&)>& on_ready) {
  asio::io_context io(1);
  Acceptor acceptor = listen_on(io, net_settings.listen, "--listen");
  std::optional<Acceptor> private_acceptor;
  if (const auto& where = net_settings.private_listen)
    private_acceptor = listen_on(io, *where, "--private-listen");
  if (const auto sign = store.mark_if_copied(monotonic_time())) {
    spdlog::warn(
        "the store may have been put back from a copy, since {}. Its unfinished games get new dice "
        "secrets",
        *sign);
  }
  Driver driver(io.get_executor(), hall_settings, net_settings, store, make_role);
  // Only now, so that a signal ends a recovery that is waiting for the database.
  asio::signal_set signals(io, SIGINT, SIGTERM);

  asio::co_spawn(io, accept_connections(acceptor, driver, Connections::Port::main), rethrow);
  if (private_acceptor) {
    asio::co_spawn(io, accept_connections(*private_acceptor, driver, Connections::Port::operators),
                   rethrow);
  }
  asio::co_spawn(io, watch_deadlines(driver), rethrow);
  asio::co_spawn(io, stop_on_signal(signals, acceptor, driver), rethrow);
  on_ready({address_of(acceptor), private_acceptor ? address_of(*private_acceptor) : ""});
  io.run();
}

}  // namespace dicehall
