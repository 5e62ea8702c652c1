#pragma once

#include <optional>
#include <utility>

#include <boost/asio/thread_pool.hpp>

#include "server/hall/hall.hpp"
#include "server/net/connections.hpp"
#include "server/net/log_throttle.hpp"
#include "server/net/metrics.hpp"
#include "server/net/recent_tables.hpp"
#include "server/net/role.hpp"
#include "server/store/journal.hpp"

namespace dicehall {

/// The wall clock as it was at the first call, and the steady time that has passed since.
Time monotonic_time();

/// Connects the hall to the real world: the clock, the other threads and the sockets.
class Driver {
 public:
  Driver(Executor executor, const HallSettings& hall_settings, const NetSettings& net_settings,
         Store& store, const MakeRole& make_role);

  /// The hall, with its time set. Whatever the caller makes it do is seen through afterwards.
  Hall& hall();
  /// The same for whatever takes the connections.
  ConnectionHandler& connection_handler();
  void pump_soon();
  Executor executor() const { return executor_; }
  Connections& connections() { return connections_; }
  const NetSettings& settings() const { return settings_; }
  const HallSettings& hall_settings() const { return hall_settings_; }
  /// Why requests cannot be served now, or why newcomers should go to another node.
  std::optional<std::string_view> unreadiness() const;
  std::string metrics_page() const;

  /// From here on the hall gets no requests and no ticks, and only finishes what it has begun.
  void stop();
  bool is_stopping() const { return stopping_; }
  bool has_stopped() const { return role_->has_stopped(); }

 private:
  void prepare_for_a_call();
  void pump();
  void start_job();
  void start_reads();
  void start_commit();
  void end_commit(const Committed& commit, const std::exception_ptr& error);
  template <class Side>
  void log_if_failed(const Operation<Side>& operation, const char* kind);
  void gather_requests();
  void set_alarm();
  void serve_the_crowd();

  Executor executor_;
  const NetSettings& settings_;
  const HallSettings& hall_settings_;
  Store& store_;
  Metrics metrics_;
  Connections connections_;
  std::unique_ptr<Role> role_;
  Hall& hall_;
  Timer alarm_;
  Timer commit_pause_;
  Timer crowd_pause_;
  bool serving_crowd_ = false;
  std::optional<Time> alarm_time_;
  Steady::time_point pump_posted_at_;
  const Work* committing_ = nullptr;
  Steady::time_point commit_began_;
  LogThrottle operation_warning_;
  RecentTables recent_tables_;
  bool just_woken_ = false;
  bool pump_posted_ = false;
  bool commits_paused_ = false;
  std::optional<std::string> store_failure_;  ///< Of the last commit.
  bool stopping_ = false;
  // Last, so that their threads end before what they use.
  asio::thread_pool solver_thread_{1};
  asio::thread_pool reader_thread_{1};
  Journal journal_;
};

}  // namespace dicehall
