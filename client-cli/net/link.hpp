#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "client-cli/net/loop.hpp"
#include "client-cli/net/server_address.hpp"

namespace dicehall::client {

/// One WebSocket to a server, from connecting to closing.
class Link {
 public:
  struct Handlers {
    std::function<void()> opened;
    std::function<void(std::string_view text)> received;
    /// Called once, also when the link never opens.
    std::function<void(const std::string& reason)> closed;
  };

  /// The link lives until it closes, or the loop is destroyed.
  static std::weak_ptr<Link> open(Loop& loop, const ServerAddress& server, Handlers handlers);

  virtual ~Link() = default;
  /// Only once it has opened.
  virtual void send(std::string text) = 0;
};

}  // namespace dicehall::client
