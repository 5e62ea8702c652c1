#include "server/net/leaseholder.hpp"

#include <spdlog/spdlog.h>

#include "server/net/standalone.hpp"

namespace dicehall {
namespace {

/// It renews its lease even when idle, which is how a replacement tells it from a dead server. If
/// the lease is lost, it sends its clients away and reads the database again.
class Leaseholder final : public Standalone {
 public:
  Leaseholder(Driver& driver, PostgresStore& store)
      : Standalone(driver, store),
        driver_(driver),
        store_(store),
        renewal_interval_(std::min<Duration>(store.lease().length() / 5, std::chrono::seconds(1))),
        next_renewal_(driver.executor()) {
    renew_after(Duration(1));
  }

  void commit_ended(Steady::time_point /*began*/, bool succeeded) override {
    if (store_.is_replaced())
      throw std::runtime_error("another server has taken the database over; this one stops");
    if (!succeeded) {
      if (store_.lease().is_lost()) start_afresh();
    } else if (const auto reloaded = store_.take_reloaded()) {
      hall().take_over(*reloaded);
      spdlog::info("{} unfinished tables restored", counts().tables_in_memory);
    }
  }

 private:
  void start_afresh() {
    for (const ConnectionId client : hall().start_afresh())
      driver_.connections().ask_to_reconnect(client);
    store_.lease().start_afresh();
    store_.reload_at_next_commit();
  }

  void renew_after(Duration pause) {
    next_renewal_.expires_after(pause);
    next_renewal_.async_wait([this](SocketError cancelled) {
      if (cancelled || driver_.is_stopping()) return;
      if (renewing_.is_empty()) renewing_.add(hall().settle_ownership([] {}));
      driver_.pump_soon();
      renew_after(renewal_interval_);
    });
  }

  Driver& driver_;
  PostgresStore& store_;
  Duration renewal_interval_;
  AsyncGroup renewing_;
  Timer next_renewal_;
};

}  // namespace

MakeRole leaseholder(PostgresStore& store) {
  return [&store](Driver& driver) { return std::make_unique<Leaseholder>(driver, store); };
}

}  // namespace dicehall
