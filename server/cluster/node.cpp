#include "server/cluster/node.hpp"

#include <spdlog/spdlog.h>

#include "server/cluster/exchange.hpp"
#include "server/cluster/host.hpp"
#include "server/cluster/locator.hpp"
#include "server/net/driver.hpp"

namespace dicehall::cluster {
namespace {

std::string hall_name(PostgresStore& store) {
  auto row = store.database().query("SELECT name FROM hall");
  row.next();
  return row.text(0);
}

/// Keeps the lease, takes over tables that have no owner, and joins the parts of the relay.
class Node final : public Relay {
 public:
  Node(Driver& driver, PostgresStore& store, const std::vector<std::string>& nats_urls)
      : driver_(driver),
        store_(store),
        lease_length_(store.lease().length()),
        exchange_(nats_urls, hall_name(store), NodeId{store.lease().node()}, driver.executor(),
                  {.envelope_waiting = [this] { driver_.pump_soon(); },
                   .bulletin = [this](const Bulletin& bulletin) { hall_().hear(bulletin); },
                   .orphans = [this] { attend_to_leases(); }}),
        host_(exchange_, hall_),
        locator_(store, exchange_.self(), hall_),
        gateway_({exchange_, driver.connections(), driver.hall_settings(),
                  [this](Subject subject, Located located) {
                    locator_.locate(std::move(subject), std::move(located));
                  },
                  hall_}),
        next_beat_(driver.executor()) {
    beat_after({});
  }

  Reception& reception() override {
    driver_.pump_soon();
    gateway_.set_time(Steady::now());
    return gateway_;
  }

  Transport& transport() override { return host_; }

  void pump() override {
    const Moment now = Steady::now();
    gateway_.set_time(now);
    host_.set_open(may_serve(now));
    host_.serve_waiting();
    while (deliver_envelopes(now)) host_.serve_waiting();
    if (may_serve(now) && !store_failing_) {
      locator_.ask();
    } else {
      locator_.give_up();
    }
  }

  void commit_ended(Moment began, bool succeeded) override {
    store_failing_ = !succeeded;
    // The database may have been down for all, and then the others need time to renew.
    if (!succeeded && !store_.lease().is_lost()) patient_until_ = Steady::now() + lease_length_;
    // The database began counting later than this, so the lease cannot end before it.
    if (succeeded) lease_good_until_ = began + lease_length_;
    if (succeeded || !store_.lease().is_lost()) return;
    lease_good_until_ = {};
    is_giving_up_ = false;
    host_.set_open(false);
    hall_().forget_tables();
    store_.lease().start_afresh();
  }

  std::optional<std::string_view> trouble() const override {
    if (!exchange_.is_connected()) return "cannot reach NATS";
    if (!may_serve(Steady::now())) return "cannot renew the lease";
    return {};
  }

  void add_to(Census& census) const override { gateway_.add_to(census); }

  void leave() override {
    is_leaving_ = true;
    // One more commit first, so that the guests get their last answers.
    hall_().consult([](Store& /*store*/) {}, [this] { give_up_lease(); });
  }

  bool has_left() const override { return has_left_; }

 private:
  /// A node that has been frozen or cut off stays silent until a commit shows that its lease holds.
  bool may_serve(Moment now) const {
    return now < lease_good_until_ && !is_isolated_ && !is_giving_up_;
  }

  /// False if there were none.
  bool deliver_envelopes(Moment now) {
    gateway_.flush();
    host_.flush();
    const auto arrived = exchange_.take_envelopes();
    for (const std::string& bytes : arrived) {
      const auto envelope = Envelope::read(bytes);
      if (envelope && envelope->to == Envelope::Side::gateway) gateway_.receive(*envelope);
      // A request that comes now is left unanswered, until its tunnel is cut.
      if (envelope && envelope->to == Envelope::Side::host && !is_leaving_)
        host_.receive(*envelope, now);
    }
    return !arrived.empty();
  }

  void beat_after(Duration pause) {
    next_beat_.expires_after(pause);
    next_beat_.async_wait([this](SocketError cancelled) {
      if (cancelled || is_leaving_) return;
      pump();
      const Moment now = Steady::now();
      gateway_.beat(now - lease_length_ / 2);
      host_.beat(now - lease_length_ / 2);
      note_bus();
      // Players who cannot reach their table should not lose their turns for it.
      if (!on_bus_ || !may_serve(now)) hall_().restart_clocks();
      attend_to_leases();
      driver_.pump_soon();
      beat_after(std::min(lease_length_ / 10, Duration(250)));
    });
  }

  void note_bus() {
    const bool was_on = std::exchange(on_bus_, exchange_.is_connected());
    if (on_bus_ && !was_on) spdlog::info("NATS is back");
    if (!on_bus_ && was_on)
      spdlog::error("cannot reach NATS; only this node's tables can be played here");
    if (on_bus_) is_isolated_ = false;
  }

  /// The commit that this causes also renews the lease.
  void attend_to_leases() {
    // Few enough that the nodes share a dead one's tables, and that none stalls its own players.
    static constexpr std::int64_t tables_at_once = 64;
    if (is_leaving_ || std::exchange(is_attending_, true)) return;
    const auto found = std::make_shared<std::pair<RollCall, Recovered>>();
    hall_().consult(
        [this, found, on_bus = on_bus_,
         may_revoke = Steady::now() >= patient_until_](Store& /*store*/) {
          *found = {call_the_roll(store_, on_bus, may_revoke), {}};
          if (on_bus || !found->first.others_are_on_the_bus)
            found->second = store_.adopt(tables_at_once);
        },
        [this, found] {
          const auto& [roll, adopted] = *found;
          is_attending_ = false;
          take_in(adopted);
          gateway_.keep_only(roll.nodes);
          if (roll.revoked_a_lease) exchange_.announce_orphans();
          withdraw_if_cut_off(roll.others_are_on_the_bus);
          if (std::ssize(adopted.live_tables) == tables_at_once) attend_to_leases();
        });
  }

  void take_in(const Recovered& adopted) {
    if (!adopted.live_tables.empty())
      spdlog::info("{} tables taken over", adopted.live_tables.size());
    for (const StoredTable& table : adopted.live_tables) {
      try {
        hall_().adopt(table, adopted.from_backup);
      } catch (const StoreError& damage) {
        spdlog::error("{}", damage.what());
      }
    }
  }

  /// Tables that only this node's clients can reach are better off with the others.
  void withdraw_if_cut_off(bool others_are_on_the_bus) {
    const Moment now = Steady::now();
    if (on_bus_ || !others_are_on_the_bus) cut_off_since_.reset();
    if (!on_bus_ && others_are_on_the_bus && !cut_off_since_) cut_off_since_ = now;
    if (!cut_off_since_ || now < *cut_off_since_ + lease_length_ ||
        std::exchange(is_isolated_, true))
      return;
    spdlog::warn("the other nodes can reach NATS; giving them this one's tables and clients");
    driver_.connections().close_all(CloseCode::restart, "please connect again");
    give_up_lease();
  }

  void give_up_lease() {
    is_giving_up_ = true;
    host_.flush();
    host_.set_open(false);
    hall_().consult(
        [this](Store& /*store*/) {
          postgres::revoke_lease(store_.database(), store_.lease().epoch());
        },
        [this] {
          exchange_.announce_orphans();
          has_left_ = is_leaving_;
        });
  }

  Driver& driver_;
  PostgresStore& store_;  ///< For the journal's thread, and for this one while that is idle.
  const Duration lease_length_;
  const std::function<Hall&()> hall_ = [this]() -> Hall& { return driver_.hall(); };
  Exchange exchange_;
  Host host_;
  Locator locator_;
  Gateway gateway_;
  Timer next_beat_;

  /// The store takes its first lease just after this.
  Moment lease_good_until_ = Steady::now() + lease_length_;
  Moment patient_until_;
  std::optional<Moment> cut_off_since_;
  bool on_bus_ = true;
  bool store_failing_ = false;
  bool is_attending_ = false;
  bool is_isolated_ = false;
  bool is_giving_up_ = false;  ///< Until a commit finds the lease gone.
  bool is_leaving_ = false;
  bool has_left_ = false;
};

}  // namespace

std::unique_ptr<Relay> make_node(Driver& driver, PostgresStore& store,
                                 const std::vector<std::string>& nats_urls) {
  return std::make_unique<Node>(driver, store, nats_urls);
}

}  // namespace dicehall::cluster
