#include <deque>
#include <utility>

#include "server/cluster/node/node.hpp"
#include "tests/simulation/shared_store.hpp"
#include "tests/simulation/world.hpp"
#include "tests/support/seeded_bytes.hpp"

namespace dicehall::simulation {
namespace {

using namespace std::chrono_literals;
using cluster::Node;
using cluster::NodeId;

constexpr Duration lease_length = 2s;

/// A node's process: what its Driver and its connection to NATS would be.
struct Process final : cluster::Bus {
  struct Delivery {
    Time due;
    std::function<void(Node&)> make;
  };

  using All = std::array<std::unique_ptr<Process>, 3>;

  Process(Run& shared_run, All& all_processes, SharedStore& shared_store, Sockets& sockets)
      : run(shared_run),
        all(all_processes),
        store(shared_store, run.now, id, lease_length),
        node({id, lease_length, sockets, *this, store, [] {},
              [this](Severity /*severity*/, const std::string& text) {
                if (text.ends_with("taken over")) ++run.totals["takeovers"];
              }},
             settings, seeded_bytes(std::to_string(run.random())), store.recover(), run.now,
             moment()) {}

  cluster::Moment moment() const { return cluster::Moment(run.now.time_since_epoch()); }

  /// Null while it is frozen.
  Node* running() {
    if (run.now < frozen_until) return nullptr;
    node.set_time(moment());
    node.hall().set_time(run.now);
    return &node;
  }

  void send(NodeId to, std::string_view packet) override {
    publish(to, [bytes = std::string(packet)](Node& other) { other.receive_packet(bytes); });
  }

  void broadcast(const Broadcast& news) override {
    publish({}, [news](Node& other) { other.receive_broadcast(news); });
  }

  void announce_changes() override {
    publish({}, [](Node& other) { other.receive_news_of_changes(); });
  }

  bool is_connected() const override { return run.now >= off_the_bus_until; }

  /// A late message holds up those behind it, as on a real connection.
  void publish(std::optional<NodeId> to, const std::function<void(Node&)>& deliver) {
    for (const auto& other : all) {
      if (other.get() == this || to.value_or(other->id) != other->id) continue;
      if (!is_connected() || !other->is_connected() || run.strikes("lost messages", 400)) continue;
      const Duration delay(run.below(run.strikes("late messages", 600) ? 2500 : 5));
      other->arriving[id].push_back({run.now + delay, deliver});
    }
  }

  void take_deliveries() {
    for (auto& [from, queue] : arriving) {
      for (; !queue.empty() && queue.front().due <= run.now; queue.pop_front())
        queue.front().make(node);
    }
  }

  void turn_the_disk() {
    if (work == nullptr) {
      commit_began = moment();
      work = node.hall().take_work();
      return;
    }
    const bool succeeded = !run.strikes("failed commits", node.hall().is_available() ? 400 : 2) &&
                           try_to_commit(store, *work, false);
    work = nullptr;
    succeeded ? node.hall().committed() : node.hall().commit_failed();
    node.commit_ended(commit_began, succeeded);
  }

  void step() {
    if (running() == nullptr) return;
    take_deliveries();
    if (next_beat <= run.now) {
      next_beat = run.now + node.beat_interval();
      node.beat();
    }
    if (!is_leaving && node.hall().next_due().value_or(Time::max()) <= run.now) node.hall().tick();
    node.pump();
    turn_the_disk();
    if (!is_leaving) reader.step(run, node.hall(), store);
    node.pump();
  }

  Run& run;
  All& all;
  const NodeId id{++run.totals["starts"]};
  const HallSettings settings = brisk_settings(run);
  MemberStore store;
  Node node;
  std::map<NodeId, std::deque<Delivery>> arriving;
  const Work* work = nullptr;
  SlowReader reader;
  cluster::Moment commit_began;
  Time next_beat;
  Time frozen_until;
  Time off_the_bus_until;
  bool is_leaving = false;
};

/// Three nodes, which crash, stop, freeze and lose each other.
class ClusterWorld {
 public:
  explicit ClusterWorld(std::uint64_t seed) : run_(seed) {
    for (std::size_t index = 0; index < processes_.size(); ++index) start(index);
  }

  Totals play(std::int64_t actions) {
    // The longest fault, the takeover after it, and the clients' return.
    return play_out(
        run_, auditor_, clients_, actions, [this] { step(); }, 4 * lease_length);
  }

 private:
  void start(std::size_t index) {
    clients_.lose_server(index);
    processes_.at(index) = std::make_unique<Process>(run_, processes_, store_, clients_);
  }

  void step() {
    run_.now += Duration(run_.below(run_.is_calm ? 30 : 12));
    const std::size_t index = run_.below(processes_.size());
    Process& process = *processes_.at(index);
    const Duration a_while(run_.below(2 * lease_length.count()));
    if (process.node.has_left()) {
      start(index);
    } else if (run_.strikes("crashes", 4000)) {
      if (process.work != nullptr && run_.one_in(2))
        try_to_commit(process.store, *process.work, false);
      start(index);
    } else if (run_.strikes("freezes", 4000)) {
      process.frozen_until = run_.now + a_while;
    } else if (run_.strikes("losses of the bus", 4000)) {
      process.off_the_bus_until = run_.now + a_while;
    } else if (!process.is_leaving && process.running() != nullptr && run_.strikes("stops", 4000)) {
      process.is_leaving = true;
      process.node.leave();
    } else {
      process.step();
    }
  }

  ConnectionHandler* gateway_at(std::size_t index) {
    Process& process = *processes_.at(index);
    return process.is_leaving || process.running() == nullptr ? nullptr : &process.node.gateway();
  }

  Run run_;
  SharedStore store_;
  /// A node that had no lease at a ban finds it within a minute, unless it is out of order then.
  Auditor auditor_{run_, store_.sqlite->queries(), 2min + 2 * lease_length};
  Clients clients_{run_, auditor_, std::tuple_size_v<Process::All>,
                   [this](std::size_t index) { return gateway_at(index); }};
  Process::All processes_;
};

}  // namespace

Totals simulate_a_cluster(std::uint64_t seed, std::int64_t actions) {
  return ClusterWorld(seed).play(actions);
}

}  // namespace dicehall::simulation
