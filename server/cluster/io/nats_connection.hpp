#pragma once

#include <atomic>
#include <condition_variable>
#include <future>
#include <mutex>
#include <optional>
#include <set>
#include <thread>

#include "server/cluster/io/nats_session.hpp"
#include "server/net/log_throttle.hpp"

namespace dicehall::cluster {

/// A connection to NATS, which mends itself for ever. Only a thread of its own calls the library,
/// so nothing waits for NATS but the constructor and the destructor.
class NatsConnection {
 public:
  /// Throws if none of the servers lets it log in.
  NatsConnection(std::vector<NatsServer> servers, std::vector<NatsSubject> subjects);
  /// Sends what is queued, if NATS takes it.
  ~NatsConnection();
  NatsConnection(const NatsConnection&) = delete;
  NatsConnection& operator=(const NatsConnection&) = delete;

  /// It is dropped if there is trouble, or too much is queued.
  void publish(std::string subject, std::string_view bytes);
  /// Why no messages pass, if none do, in words that anybody may read.
  std::optional<std::string_view> trouble() const;

 private:
  struct Message {
    std::string subject;
    std::string bytes;
  };

  void keep_connected();
  void use(const NatsServer& server);
  void send_until_stopped(NatsSession& session);
  void note_failure(const NatsServer& server, const NatsFailure& failure);
  void end_start();
  /// False if it is time to stop.
  bool pause(std::chrono::milliseconds time);
  void stop();

  const std::vector<NatsServer> given_;
  std::vector<NatsSubject> subjects_;
  std::atomic<natsStatus> status_ = NATS_NOT_YET_CONNECTED;
  LogThrottle overflow_warning_;

  // The thread's own.
  std::vector<NatsServer> neighbours_;
  std::set<std::string> causes_;  ///< Those logged since messages last passed.
  bool has_logged_in_ = false;
  std::optional<std::promise<void>> start_{std::in_place};
  LogThrottle size_warning_;

  std::mutex mutex_;  ///< Never held during a call of the library.
  std::condition_variable changed_;
  std::vector<Message> queue_;
  std::size_t queued_bytes_ = 0;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace dicehall::cluster
