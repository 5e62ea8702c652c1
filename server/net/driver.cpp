#include "server/net/driver.hpp"

#include <utility>

#include <boost/asio/post.hpp>
#include <spdlog/spdlog.h>

namespace dicehall {
namespace {

constexpr auto retry_interval = std::chrono::milliseconds(250);

Time wall_clock() {
  return std::chrono::time_point_cast<Duration>(std::chrono::system_clock::now());
}

}  // namespace

Driver::Driver(Executor executor, const HallSettings& hall_settings,
               const NetSettings& net_settings, Store& store, const MakeRelay& make_relay)
    : executor_(std::move(executor)),
      settings_(net_settings),
      hall_settings_(hall_settings),
      connections_(settings_, [this](ConnectionId id) { reception().drained(id); }),
      relay_(make_relay ? make_relay(*this) : nullptr),
      hall_(hall_settings, relay_ ? relay_->transport() : connections_, random_bytes,
            store.recover(), wall_clock()),
      alarm_(executor_),
      commit_pause_(executor_),
      crowd_pause_(executor_),
      journal_(store, [this](std::optional<std::string> failure) {
        asio::post(executor_, [this, failure = std::move(failure)] { end_commit(failure); });
      }) {
  spdlog::info("{} unfinished tables restored", hall().census().tables_in_memory);
}

void Driver::pump_soon() {
  if (std::exchange(pump_posted_, true)) return;
  pump_posted_at_ = Steady::now();
  asio::post(executor_, [this] { pump(); });
}

Hall& Driver::hall() {
  pump_soon();
  hall_.set_time(wall_clock());
  return hall_;
}

std::optional<std::string_view> Driver::trouble() const {
  if (stopping_) return "stopping";
  if (!hall_.is_available()) return store_failure_ ? "cannot write to the store" : "too busy";
  return {};
}

std::optional<std::string_view> Driver::unreadiness() const {
  return relay_ && !trouble() ? relay_->trouble() : trouble();
}

std::string Driver::metrics_page() const {
  Census census = hall_.census();
  if (relay_) relay_->add_to(census);
  return metrics_.page(census, {connections_.size(), connections_.unsent_bytes(), !unreadiness()});
}

void Driver::stop() {
  stopping_ = jobs_cancelled_ = true;
  if (relay_) {
    relay_->leave();
  } else {
    hall().save_all();
  }
}

void Driver::pump() {
  if (std::exchange(just_woken_, false)) {
    // To the back of the queue, behind the requests that have gathered.
    asio::post(executor_, [this] { pump(); });
    return;
  }
  if (relay_) relay_->pump();
  pump_posted_ = false;
  metrics_.note_waiting_actions(hall_.census().actions_waiting, pump_posted_at_);
  start_job();
  start_commit();
  if (relay_) relay_->pump();
  connections_.flush();
  serve_the_crowd();
  set_alarm();
}

void Driver::start_job() {
  auto job = hall_.take_job();
  if (!job) return;
  asio::post(workshop_, [this, job = std::move(*job)] {
    job(jobs_cancelled_);
    asio::post(executor_, [this] {
      if (!stopping_) hall().job_done();
    });
  });
}

void Driver::start_commit() {
  if (commits_paused_ || (relay_ && relay_->has_left())) return;
  const Work* work = hall_.take_work();
  if (work == nullptr) return;
  busy_ = work->records.size() > 1;
  commit_began_ = Steady::now();
  if (!store_failure_) metrics_.note_commit_began();
  journal_.commit(*work);
}

void Driver::end_commit(const std::optional<std::string>& failure) {
  const auto previous_failure = std::exchange(store_failure_, failure);
  metrics_.note_commit_ended(commit_began_, !failure);
  if (!failure) {
    if (previous_failure) spdlog::info("the store is writable again; play goes on");
    hall().committed();
    if (relay_) {
      relay_->commit_ended(commit_began_, true);
      relay_->pump();
    }
    connections_.flush();
    metrics_.note_broadcast();
    if (busy_) gather_requests();
    return;
  }
  if (failure != previous_failure)
    spdlog::error("cannot write to the store: {}; play waits for it", *failure);
  hall().commit_failed();
  if (relay_) relay_->commit_ended(commit_began_, false);
  commits_paused_ = true;
  commit_pause_.expires_after(retry_interval);
  commit_pause_.async_wait([this](SocketError) {
    commits_paused_ = false;
    pump();
  });
}

/// A commit costs as much CPU as several actions, and so does waking up. So a busy server commits
/// only once in each interval, and sleeps through the rest of it: what arrives meanwhile could not
/// be answered any sooner, and is cheaper to read all at once. A quiet server never waits.
void Driver::gather_requests() {
  std::this_thread::sleep_until(commit_began_ + settings_.commit_interval);
  just_woken_ = true;
}

/// Spectators are written to a few at a time, with the players' messages in between.
void Driver::serve_the_crowd() {
  if (!connections_.has_unhurried() || std::exchange(serving_crowd_, true)) return;
  crowd_pause_.expires_after(std::chrono::milliseconds(1));
  crowd_pause_.async_wait([this](SocketError) {
    serving_crowd_ = false;
    connections_.flush_some_unhurried();
    serve_the_crowd();
  });
}

void Driver::set_alarm() {
  const auto due = hall_.next_due();
  if (stopping_ || !due || (alarm_time_ && *alarm_time_ <= *due)) return;
  alarm_time_ = due;
  alarm_.expires_after(*due - wall_clock());
  alarm_.async_wait([this](SocketError superseded) {
    if (superseded || stopping_) return;
    alarm_time_.reset();
    hall().tick();
  });
}

}  // namespace dicehall
