#include "server/cluster/io/nats_connection.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include <spdlog/spdlog.h>

#include "common/text/text.hpp"

namespace dicehall::cluster {
namespace {

using namespace std::chrono_literals;

/// As much again may be on its way out.
constexpr std::size_t max_queued_bytes = 16UL * 1024 * 1024;

}  // namespace

NatsConnection::NatsConnection(std::vector<NatsServer> servers, std::vector<NatsSubject> subjects)
    : given_(std::move(servers)), subjects_(std::move(subjects)) {
  std::future<void> started = start_->get_future();
  thread_ = std::thread([this] { keep_connected(); });
  try {
    started.get();
  } catch (const std::runtime_error&) {
    stop();
    throw;
  }
}

NatsConnection::~NatsConnection() {
  stop();
}

void NatsConnection::stop() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_one();
  thread_.join();
  NatsSession::close_library();
}

void NatsConnection::publish(std::string subject, std::string_view bytes) {
  if (trouble()) return;
  const std::size_t size = sizeof(Message) + subject.size() + bytes.size();
  std::unique_lock lock(mutex_);
  if (queued_bytes_ + size > max_queued_bytes) {
    if (overflow_warning_.is_due()) spdlog::warn("NATS is not keeping up; messages are dropped");
    return;
  }
  queued_bytes_ += size;
  queue_.push_back({std::move(subject), std::string(bytes)});
  lock.unlock();
  changed_.notify_one();
}

std::optional<std::string_view> NatsConnection::trouble() const {
  switch (status_.load()) {
    case NATS_OK:
      return {};
    case NATS_CONNECTION_AUTH_FAILED:
      return "cannot reach NATS: the login is refused";
    case NATS_NOT_PERMITTED:
      return "cannot reach NATS: permissions are missing";
    case NATS_MAX_PAYLOAD:
      return "cannot reach NATS: its max_payload is too small";
    case NATS_SSL_ERROR:
    case NATS_SECURE_CONNECTION_WANTED:
      return "cannot reach NATS: TLS has failed";
    default:
      return "cannot reach NATS";
  }
}

void NatsConnection::keep_connected() {
  do {
    // Shuffled, so that the nodes spread over the servers.
    std::vector<NatsServer> servers = given_;
    servers.insert(servers.end(), neighbours_.begin(), neighbours_.end());
    std::ranges::shuffle(servers, std::random_device());
    for (const NatsServer& server : servers) {
      if (!pause(0ms)) return;
      try {
        use(server);
      } catch (const NatsFailure& failure) {
        note_failure(server, failure);
      }
    }
    end_start();
  } while (pause(200ms));
}

/// Returns only when it is time to stop.
void NatsConnection::use(const NatsServer& server) {
  NatsSession session(server);
  has_logged_in_ = true;
  try {
    session.join(subjects_);
    status_ = NATS_OK;
    end_start();
    causes_.clear();
    send_until_stopped(session);
  } catch (const NatsFailure&) {
    // A server does not list itself, and may be one of the neighbours.
    neighbours_ = {server};
    if (std::ranges::count(given_, server.address, &NatsServer::address) != 0) neighbours_.clear();
    for (const std::string& url : session.neighbours())
      neighbours_.push_back(server.neighbour(url));
    throw;
  }
}

void NatsConnection::send_until_stopped(NatsSession& session) {
  for (bool is_last = false; !is_last;) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, 50ms, [this] { return stopping_ || !queue_.empty(); });
    const std::vector<Message> messages = std::exchange(queue_, {});
    queued_bytes_ = 0;
    is_last = stopping_;
    lock.unlock();

    for (const auto& [subject, bytes] : messages) {
      if (!session.publish(subject, bytes) && size_warning_.is_due())
        spdlog::error("a message of {} bytes is over NATS's max_payload, and is dropped",
                      bytes.size());
    }
    session.require_sound();
  }
}

void NatsConnection::note_failure(const NatsServer& server, const NatsFailure& failure) {
  status_ = failure.status;
  const std::string cause = printable(server.host) + ": " + failure.what();
  if (causes_.insert(cause).second && !start_) spdlog::error("NATS at {}; trying again", cause);
  const std::scoped_lock lock(mutex_);
  queue_.clear();
  queued_bytes_ = 0;
}

/// Lets the constructor go on, at the first success or when each server has been tried once.
void NatsConnection::end_start() {
  if (!start_) return;
  if (has_logged_in_) {
    for (const std::string& cause : causes_) spdlog::error("NATS at {}; trying again", cause);
    start_->set_value();
  } else {
    std::string message = "cannot use --nats";
    for (const std::string& cause : causes_) message += ": " + cause;
    start_->set_exception(std::make_exception_ptr(std::runtime_error(message)));
  }
  start_.reset();
}

bool NatsConnection::pause(std::chrono::milliseconds time) {
  std::unique_lock lock(mutex_);
  return !changed_.wait_for(lock, time, [this] { return stopping_; });
}

}  // namespace dicehall::cluster
