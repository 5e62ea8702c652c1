#include "client-cli/load/load.hpp"

#include <algorithm>
#include <deque>
#include <iostream>

#include <fmt/format.h>

#include "client-cli/load/load_table.hpp"
#include "client-cli/session/identity.hpp"
#include "common/flags/process.hpp"
#include "kit/reports/progress_bar.hpp"

namespace dicehall::client {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

class Load {
 public:
  Load(Loop& loop, const ServerAddress& server, const LoadPlan& plan)
      : loop_(loop),
        plan_(plan),
        hello_(
            request_text(request::Hello{.name = "Load", .password = unless_empty(plan.password)})),
        due_(plan.tables) {
    std::vector<ServerAddress> servers = plan.more_servers;
    servers.push_back(server);
    for (std::size_t i = 0; i < plan.tables; ++i) {
      std::ranges::rotate(servers, servers.end() - 1);
      tables_.emplace_back(loop, servers, hello_, i == 0 ? plan.spectators : 0,
                           LoadTable::Handlers{.welcomed = [this] { connect_one(); },
                                               .announced = [this, i] { record(i); },
                                               .idle = [this, i] { make_idle(i); }});
    }
    // A few at a time, so that the server's queue of new connections never overflows.
    constexpr int connecting_at_once = 64;
    for (int i = 0; i < connecting_at_once; ++i) connect_one();
    show_progress();
  }

 private:
  void connect_one() {
    while (connecting_ < tables_.size() && !tables_[connecting_].connect_next()) ++connecting_;
  }

  void make_idle(std::size_t table) {
    idle_.push_back(table);
    if (start_) {
      offer();
    } else if (idle_.size() == tables_.size()) {
      start_ = Clock::now();
      loop_.after(plan_.warm_up + plan_.duration, [this] { finish(); });
      tick();
    }
  }

  void tick() {
    offer();
    if (plan_.rate != 0)
      loop_.after(std::max<Clock::duration>(next_due() - Clock::now(), 200us), [this] { tick(); });
  }

  Clock::time_point next_due() const {
    if (plan_.rate == 0) return Clock::now();
    const Seconds offset(static_cast<double>(offered_) / static_cast<double>(plan_.rate));
    return start_.value() + std::chrono::duration_cast<Clock::duration>(offset);
  }

  /// An action that finds no idle table waits for one, and its latency runs from when it was due.
  /// So a server that stalls cannot hide the stall by slowing the load.
  void offer() {
    while (!idle_.empty()) {
      const auto due = next_due();
      if (due > Clock::now()) return;
      ++offered_;
      due_[idle_.front()] = due;
      tables_[idle_.front()].act();
      idle_.pop_front();
    }
  }

  void record(std::size_t table) {
    constexpr std::size_t max_samples = 50'000'000;
    const auto now = Clock::now();
    if (now < start_.value() + plan_.warm_up) return;
    ++actions_;
    const bool is_watched = table == 0 && plan_.spectators != 0 && tables_.size() > 1;
    if (is_watched || latencies_ms_.size() == max_samples) return;
    latencies_ms_.push_back(std::chrono::duration<float, std::milli>(now - due_[table]).count());
  }

  void show_progress() {
    bar_.show(start_ ? fmt::format("{:.0f} s: {} actions", Seconds(Clock::now() - *start_).count(),
                                   actions_)
                     : fmt::format("seating: {} of {} tables", idle_.size(), tables_.size()));
    loop_.after(250ms, [this] { show_progress(); });
  }

  void finish() {
    bar_.clear();
    if (latencies_ms_.empty()) throw std::runtime_error("no action was answered in that time");
    const double seconds = Seconds(Clock::now() - start_.value() - plan_.warm_up).count();
    const double per_second = static_cast<double>(actions_) / seconds;
    std::ranges::sort(latencies_ms_);
    const auto at = [&](double share) {
      return latencies_ms_[static_cast<std::size_t>(share *
                                                    static_cast<double>(latencies_ms_.size() - 1))];
    };
    constexpr std::string_view as_json =
        R"({{"tables":{},"spectators":{},"actions":{},"seconds":{:.3f},"actions_per_second":{:.1f},)"
        R"("latency_ms":{{"p50":{:.3f},"p90":{:.3f},"p99":{:.3f},"p999":{:.3f},"max":{:.3f}}}}})";
    constexpr std::string_view as_text =
        "{} tables, {} spectators: {} actions in {:.1f} s, {:.0f} actions a second\n"
        "latency in ms: p50 {:.2f}, p90 {:.2f}, p99 {:.2f}, p99.9 {:.2f}, max {:.2f}";
    std::cout << fmt::format(fmt::runtime(plan_.json ? as_json : as_text), plan_.tables,
                             plan_.spectators, actions_, seconds, per_second, at(0.5), at(0.9),
                             at(0.99), at(0.999), at(1))
              << '\n';
    loop_.stop(EXIT_SUCCESS);
  }

  Loop& loop_;
  const LoadPlan& plan_;
  std::string hello_;
  ProgressBar bar_;
  std::deque<LoadTable> tables_;
  std::size_t connecting_ = 0;
  std::deque<std::size_t> idle_;
  std::vector<Clock::time_point> due_;  ///< Of each table's action in flight.
  std::optional<Clock::time_point> start_;
  std::size_t offered_ = 0;
  std::size_t actions_ = 0;
  std::vector<float> latencies_ms_;
};

}  // namespace

int run_load(const ServerAddress& server, const LoadPlan& plan) {
  raise_descriptor_limit();
  Loop loop;
  Load load(loop, server, plan);
  return loop.run();
}

}  // namespace dicehall::client
