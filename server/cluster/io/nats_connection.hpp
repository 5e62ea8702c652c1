#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace dicehall::cluster {

/// A connection to NATS, which mends itself.
class NatsConnection {
 public:
  /// Called on another thread. It never hears what this connection published.
  using OnMessage = std::function<void(std::string bytes)>;

  /// Throws if none of the servers can be reached. No message holds a URL, which may have a
  /// password.
  explicit NatsConnection(const std::vector<std::string>& urls);
  ~NatsConnection();
  NatsConnection(const NatsConnection&) = delete;
  NatsConnection& operator=(const NatsConnection&) = delete;

  /// It is in effect when this returns.
  void subscribe(const std::string& subject, OnMessage on_message);
  /// What cannot be sent now is dropped.
  void publish(const std::string& subject, std::string_view bytes);
  bool is_connected() const;

 private:
  struct Handles;
  std::unique_ptr<Handles> handles_;
};

}  // namespace dicehall::cluster
