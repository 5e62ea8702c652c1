#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <random>
#include <string>

#include "server/hall/hall.hpp"
#include "tests/support/site.hpp"

namespace dicehall::simulation {

/// How often each kind of thing happened.
using Totals = std::map<std::string, std::int64_t>;

/// Each drives its servers with careless clients, a bad network and a bad disk, until they have
/// announced `actions` actions. The seed decides everything. Throws if a promise is broken.
Totals simulate_a_hall(std::uint64_t seed, std::int64_t actions);
Totals simulate_a_cluster(std::uint64_t seed, std::int64_t actions);

/// What all parts of one run share.
struct Run {
  explicit Run(std::uint64_t seed) : random(seed) {}

  std::size_t below(std::size_t bound) { return random() % bound; }
  bool one_in(std::size_t n) { return below(n) == 0; }
  /// Whether a fault of that kind strikes now.
  bool strikes(const char* fault, std::size_t rarity) {
    return !is_calm && one_in(rarity) && ++totals[fault] != 0;
  }

  std::mt19937_64 random;
  Time now{std::chrono::days(20'000)};
  /// While it is, nothing fails and nobody begins anything, so that all can come to rest.
  bool is_calm = false;
  Totals totals;
};

inline HallSettings brisk_settings(Run& run) {
  HallSettings settings;
  settings.stopwatch = [&run, reading = Microseconds()]() mutable {
    return reading += Microseconds(run.below(run.strikes("slow requests", 5000) ? 100'000 : 40));
  };
  settings.bot_delay = Duration(50);
  settings.turn_time = std::chrono::seconds(3);
  settings.abandon_after = std::chrono::minutes(1);
  settings.signups_per_hour = 0;
  settings.login_site = test_site();
  // Low enough that work often has to wait.
  settings.bytes_per_second = 200'000;
  settings.log = [](Severity severity, const std::string& text) {
    if (severity == Severity::error) throw std::logic_error("broken promise: " + text);
  };
  return settings;
}

/// The reader's thread, which now and then falls far behind the commits.
class SlowReader {
 public:
  void step(Run& run, Hall& hall, Store& store) {
    for (Read& read : hall.take_reads()) waiting_.push_back(std::move(read));
    if (waiting_.empty() || run.now < stalled_until_) return;
    if (run.strikes("slow reads", 100)) stalled_until_ = run.now + Duration(run.below(500));
    // Its answer is of the store as it was a while ago.
    if (!std::exchange(has_read_, !has_read_)) {
      store.read(*waiting_.front().query);
      return;
    }
    const Read read = std::move(waiting_.front());
    waiting_.pop_front();
    read.done(Microseconds(run.below(500)));
  }

 private:
  std::deque<Read> waiting_;
  bool has_read_ = false;
  Time stalled_until_;
};

/// False if it fails, as it does after its records are written if `is_doomed`.
inline bool try_to_commit(Store& store, Work work, bool is_doomed) try {
  if (is_doomed) work.ownership = {[] { throw StoreError("the disk is full"); }};
  store.commit(work);
  return true;
} catch (const StoreError&) {
  return false;
}

}  // namespace dicehall::simulation
