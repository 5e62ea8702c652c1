#include "server/net/driver.hpp"

#include <utility>

#include <boost/asio/post.hpp>
#include <spdlog/spdlog.h>
#include <unistd.h>

namespace dicehall {
namespace {

constexpr auto retry_interval = std::chrono::milliseconds(250);

Time wall_clock() {
  return std::chrono::floor<Duration>(std::chrono::system_clock::now());
}

/// Throws what no retry can mend, which stops the server.
std::optional<std::string> passing_failure(const std::exception_ptr& error) {
  try {
    if (error) std::rethrow_exception(error);
    return {};
  } catch (const StoreDamage&) {
    throw;
  } catch (const StoreError& failure) {
    return failure.what();
  }
}

/// Where the cores are few, moves and commits come first. Only Linux has this for a thread.
void make_way() {
#ifdef __linux__
  [[maybe_unused]] const int niceness = ::nice(7);
#endif
}

}  // namespace

Time monotonic_time() {
  static const Time origin = wall_clock();
  static const Steady::time_point steady_origin = Steady::now();
  return origin + std::chrono::floor<Duration>(Steady::now() - steady_origin);
}

Driver::Driver(Executor executor, const HallSettings& hall_settings,
               const NetSettings& net_settings, Store& store, const MakeRole& make_role)
    : executor_(std::move(executor)),
      settings_(net_settings),
      hall_settings_(hall_settings),
      store_(store),
      connections_(settings_, [this](ConnectionId id) { connection_handler().drained(id); }),
      role_(make_role(*this)),
      hall_(role_->hall()),
      alarm_(executor_),
      commit_pause_(executor_),
      crowd_pause_(executor_),
      journal_(store, [this](const Committed& commit, const std::exception_ptr& error) {
        asio::post(executor_, [this, commit, error] { end_commit(commit, error); });
      }) {
  asio::post(solver_thread_, make_way);
  asio::post(reader_thread_, make_way);
  spdlog::info("{} unfinished tables restored", hall().counts().tables_in_memory);
}

void Driver::pump_soon() {
  if (std::exchange(pump_posted_, true)) return;
  pump_posted_at_ = Steady::now();
  asio::post(executor_, [this] { pump(); });
}

void Driver::prepare_for_a_call() {
  hall_.set_time(monotonic_time());
  if (!pump_posted_) hall_.set_wall_clock(wall_clock());
  pump_soon();
}

Hall& Driver::hall() {
  prepare_for_a_call();
  return hall_;
}

ConnectionHandler& Driver::connection_handler() {
  prepare_for_a_call();
  return role_->connection_handler();
}

std::optional<std::string_view> Driver::unreadiness() const {
  if (stopping_) return "stopping";
  if (hall_.is_available()) return role_->trouble();
  if (store_failure_) return "cannot write to the store";
  return hall_.counts().is_short_of_room ? "the disk is full" : "too busy";
}

std::string Driver::metrics_page() const {
  return metrics_.page(role_->counts(),
                       {connections_.size(), connections_.unsent_bytes(), !unreadiness()});
}

void Driver::stop() {
  stopping_ = true;
  hall_.cut_job_short();
  prepare_for_a_call();
  role_->stop();
}

void Driver::pump() {
  if (std::exchange(just_woken_, false)) {
    // To the back of the queue, behind the requests that have gathered.
    asio::post(executor_, [this] { pump(); });
    return;
  }
  role_->pump();
  pump_posted_ = false;
  metrics_.note_waiting_actions(hall_.counts().actions_waiting, pump_posted_at_);
  start_job();
  start_commit();
  start_reads();
  role_->pump();
  connections_.flush();
  serve_the_crowd();
  set_alarm();
}

void Driver::start_job() {
  auto job = stopping_ ? std::nullopt : hall_.take_job();
  if (!job) return;
  asio::post(solver_thread_, [this, job = std::move(*job)] {
    job();
    asio::post(executor_, [this] {
      if (!stopping_) hall().job_done();
    });
  });
}

void Driver::start_reads() {
  for (Read& read : hall_.take_reads()) {
    asio::post(reader_thread_, [this, read = std::move(read)]() mutable {
      const Microseconds took = time_of([&] { store_.read(*read.query); });
      asio::post(executor_, [this, read = std::move(read), took] {
        log_if_failed(*read.query, "a query");
        prepare_for_a_call();
        if (!stopping_) read.done(took);
      });
    });
  }
}

void Driver::start_commit() {
  if (commits_paused_ || has_stopped()) return;
  const Work* work = hall_.take_work();
  if (work == nullptr) return;
  committing_ = work;
  commit_began_ = Steady::now();
  recent_tables_.note(work->records, commit_began_);
  if (!store_failure_) metrics_.note_commit_began();
  journal_.commit(*work);
}

void Driver::end_commit(const Committed& commit, const std::exception_ptr& error) {
  const auto failure = passing_failure(error);
  const auto previous_failure = std::exchange(store_failure_, failure);
  metrics_.note_commit_ended(commit_began_, !failure);
  if (!failure) {
    if (previous_failure) spdlog::info("the store is writable again; play goes on");
    for (const auto& job : committing_->maintenance) log_if_failed(*job, "a clean-up");
    for (const auto& query : committing_->queries) log_if_failed(*query, "a query");
    hall().committed(commit);
    start_reads();
    role_->commit_ended(commit_began_, true);
    role_->pump();
    connections_.flush();
    metrics_.note_sent();
    gather_requests();
    return;
  }
  if (failure != previous_failure)
    spdlog::error("cannot write to the store: {}; play waits for it", *failure);
  hall().commit_failed();
  role_->commit_ended(commit_began_, false);
  commits_paused_ = true;
  commit_pause_.expires_after(retry_interval);
  commit_pause_.async_wait([this](SocketError) {
    commits_paused_ = false;
    pump();
  });
}

template <class Side>
void Driver::log_if_failed(const Operation<Side>& operation, const char* kind) {
  if (operation.met_damage) metrics_.note_damage();
  if (operation.failure && operation_warning_.is_due())
    spdlog::error("{} of the store has failed: {}; play goes on{}", kind, *operation.failure,
                  operation.met_damage ? ", but run `dicehall-server check`" : "");
}

/// A commit costs as much CPU as several actions, and so does waking up. So with a crowd the server
/// commits only once in each interval, and sleeps through the rest of it: what arrives meanwhile is
/// cheaper to read all at once.
void Driver::gather_requests() {
  if (!recent_tables_.are_a_crowd(commit_began_, settings_.commit_interval)) return;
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
  const auto ring = [this](SocketError superseded = {}) {
    if (superseded || stopping_) return;
    alarm_time_.reset();
    hall().tick();
  };
  const Duration wait = *due - monotonic_time();
  if (wait <= Duration{}) {
    asio::post(executor_, ring);
    return;
  }
  alarm_.expires_after(wait);
  alarm_.async_wait(ring);
}

}  // namespace dicehall
