#include <utility>

#include "server/hall/hall.hpp"
#include "tests/simulation/world.hpp"
#include "tests/support/seeded_bytes.hpp"
#include "tests/support/test_store.hpp"

namespace dicehall::simulation {
namespace {

/// One hall, which crashes and whose commits fail.
class HallWorld {
 public:
  explicit HallWorld(std::uint64_t seed) : run_(seed) { start(); }

  Totals play(std::int64_t actions) {
    return play_out(
        run_, auditor_, clients_, actions, [this] { step(); }, std::chrono::seconds(1));
  }

 private:
  void step() {
    if (run_.strikes("crashes", 4000)) crash();
    if (run_.one_in(3)) turn_the_disk();
    reader_.step(run_, *hall_, *store_);
    if (run_.one_in(8)) pass_time();
  }

  void start() {
    hall_ = std::make_unique<Hall>(brisk_settings(run_), clients_,
                                   seeded_bytes(std::to_string(run_.random())), store_->recover(),
                                   run_.now);
  }

  void crash() {
    if (work_ != nullptr && run_.one_in(2)) store_->commit(*work_);
    work_ = nullptr;
    reader_ = {};
    clients_.lose_server(0);
    start();
  }

  void turn_the_disk() {
    if (work_ == nullptr) {
      work_ = hall_->take_work();
    } else if (try_to_commit(*store_, *std::exchange(work_, nullptr),
                             run_.strikes("failed commits", hall_->is_available() ? 150 : 2))) {
      hall_->committed(measure_commit());
    } else {
      hall_->commit_failed();
    }
  }

  Committed measure_commit() {
    if (run_.strikes("shortages of room", 300))
      short_until_ = run_.now + Duration(run_.below(3000));
    const bool is_short = run_.now < short_until_ && !run_.is_calm;
    return {Microseconds(run_.below(2000)),
            {Microseconds(run_.below(2000))},
            {is_short ? static_cast<std::int64_t>(run_.below(20)) * megabyte : INT64_MAX}};
  }

  void pass_time() {
    run_.now += Duration(run_.below(run_.strikes("long pauses", 200) ? 10'000 : 60));
    if (hall_->counts().waiting_at_the_gate != 0 && run_.strikes("stalls at the gate", 10))
      run_.now += std::chrono::seconds(30);
    hall_->set_time(run_.now);
    if (hall_->next_due().value_or(Time::max()) <= run_.now) hall_->tick();
  }

  Run run_;
  std::unique_ptr<Store> store_ = open_test_store();
  Auditor auditor_{run_, store_->queries(), Duration{}};
  Clients clients_{run_, auditor_, 1, [this](std::size_t /*index*/) { return hall_.get(); }};
  std::unique_ptr<Hall> hall_;
  const Work* work_ = nullptr;
  SlowReader reader_;
  Time short_until_;
};

}  // namespace

Totals simulate_a_hall(std::uint64_t seed, std::int64_t actions) {
  return HallWorld(seed).play(actions);
}

}  // namespace dicehall::simulation
