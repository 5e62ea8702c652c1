#include "server/net/leaseholder.hpp"

#include <unordered_set>

#include <spdlog/spdlog.h>

#include "server/hall/requests/handlers.hpp"
#include "server/net/driver.hpp"

namespace dicehall {
namespace {

/// A hall whose store can turn out to hold something else than it remembers.
class ReloadableHall final : public Hall {
 public:
  using Hall::Hall;

  Async<> commit_nothing() {
    return services().outbox.settle_ownership([] {});
  }

  /// Only after `commit_failed`, and with no connections.
  void forget_tables() {
    services().outbox.drop_uncommitted();
    services().rooms.clear();
  }

  void reload(const Recovered& recovered) {
    services().orders.replace_all(recovered.orders);
    services().broadcaster.tell_notice();
    for (const StoredTable& table : recovered.live_tables) services().rooms.adopt(table);
  }
};

/// It renews its lease even when idle, which is how a replacement tells it from a dead server. If
/// the lease is lost, it sends its clients away and reads the database again.
class Leaseholder final : public Role, private ConnectionHandler {
 public:
  Leaseholder(Driver& driver, PostgresStore& store)
      : driver_(driver),
        store_(store),
        renewal_interval_(std::min<Duration>(store.lease().length() / 5, std::chrono::seconds(1))),
        hall_(driver.hall_settings(), driver.connections(), random_bytes, store.recover(),
              monotonic_time()),
        next_renewal_(driver.executor()) {
    renew_after(Duration(1));
  }

  Hall& hall() override { return hall_; }
  ConnectionHandler& connection_handler() override { return *this; }
  Counts counts() const override { return hall_.counts(); }

  void commit_ended(Steady::time_point /*began*/, bool succeeded) override {
    if (store_.is_replaced())
      throw std::runtime_error("another server has taken the database over; this one stops");
    if (!succeeded) {
      if (store_.lease().is_lost()) start_afresh();
    } else if (const auto reloaded = store_.take_reloaded()) {
      hall_.reload(*reloaded);
      spdlog::info("{} unfinished tables restored", hall_.counts().tables_in_memory);
    }
  }

  void stop() override {
    hall_.save_all();
    is_stopping_ = true;
  }

  bool has_stopped() const override { return is_stopping_ && hall_.is_settled(); }

 private:
  // A socket that has been sent away is still heard from until it has closed.

  void connect(ConnectionId connection, ClientInfo client) override {
    clients_.insert(connection);
    hall_.connect(connection, std::move(client));
  }

  bool receive(ConnectionId connection, std::string_view text) override {
    return !clients_.contains(connection) || hall_.receive(connection, text);
  }

  void drained(ConnectionId connection) override {
    if (clients_.contains(connection)) hall_.drained(connection);
  }

  void disconnect(ConnectionId connection) override {
    if (clients_.erase(connection) != 0) hall_.disconnect(connection);
  }

  Greeting greeting_of(ConnectionId connection) const override {
    return hall_.greeting_of(connection);
  }

  void start_afresh() {
    for (const ConnectionId client : std::exchange(clients_, {})) {
      hall_.disconnect(client);
      driver_.connections().ask_to_reconnect(client);
    }
    hall_.forget_tables();
    store_.lease().start_afresh();
    store_.reload_at_next_commit();
  }

  void renew_after(Duration pause) {
    next_renewal_.expires_after(pause);
    next_renewal_.async_wait([this](SocketError cancelled) {
      if (cancelled || is_stopping_) return;
      if (renewing_.is_empty()) renewing_.add(hall_.commit_nothing());
      driver_.pump_soon();
      renew_after(renewal_interval_);
    });
  }

  Driver& driver_;
  PostgresStore& store_;
  Duration renewal_interval_;
  ReloadableHall hall_;
  std::unordered_set<ConnectionId> clients_;
  AsyncGroup renewing_;
  Timer next_renewal_;
  bool is_stopping_ = false;
};

}  // namespace

MakeRole leaseholder(PostgresStore& store) {
  return [&store](Driver& driver) { return std::make_unique<Leaseholder>(driver, store); };
}

}  // namespace dicehall
