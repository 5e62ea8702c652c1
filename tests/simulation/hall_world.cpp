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
    if (run_.one_in(8)) pass_time();
  }

  void start() {
    hall_ = std::make_unique<Hall>(brisk_settings(), clients_,
                                   seeded_bytes(std::to_string(run_.random())), store_->recover(),
                                   run_.now);
  }

  void crash() {
    if (work_ != nullptr && run_.one_in(2)) store_->commit(*work_);
    work_ = nullptr;
    clients_.lose_server(0);
    start();
  }

  void turn_the_disk() {
    if (work_ == nullptr) {
      work_ = hall_->take_work();
    } else if (try_to_commit(*store_, *std::exchange(work_, nullptr),
                             run_.strikes("failed commits", hall_->is_available() ? 150 : 2))) {
      hall_->committed();
    } else {
      hall_->commit_failed();
    }
  }

  void pass_time() {
    hall_->set_time(run_.now +=
                    Duration(run_.below(run_.strikes("long pauses", 200) ? 10'000 : 60)));
    if (hall_->next_due().value_or(Time::max()) <= run_.now) hall_->tick();
  }

  Run run_;
  std::unique_ptr<Store> store_ = open_test_store();
  Auditor auditor_{run_, store_->queries(), Duration{}};
  Clients clients_{run_, auditor_, 1, [this](std::size_t /*index*/) { return hall_.get(); }};
  std::unique_ptr<Hall> hall_;
  const Work* work_ = nullptr;
};

}  // namespace

Totals simulate_a_hall(std::uint64_t seed, std::int64_t actions) {
  return HallWorld(seed).play(actions);
}

}  // namespace dicehall::simulation
