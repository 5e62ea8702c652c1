#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace dicehall::cluster {

/// A connection to NATS, which mends itself.
class Bus {
 public:
  /// Called on another thread. It never hears what this bus published.
  using Listener = std::function<void(std::string bytes)>;

  /// Throws if none of the servers can be reached. No message holds a URL, which may have a
  /// password.
  explicit Bus(const std::vector<std::string>& urls);
  ~Bus();
  Bus(const Bus&) = delete;
  Bus& operator=(const Bus&) = delete;

  /// It is in effect when this returns.
  void subscribe(const std::string& subject, Listener listener);
  /// What cannot be sent now is dropped.
  void publish(const std::string& subject, std::string_view bytes);
  bool is_connected() const;

 private:
  struct Handles;
  std::unique_ptr<Handles> handles_;
};

}  // namespace dicehall::cluster
