#pragma once

#include <chrono>
#include <memory>

#include <boost/asio/steady_timer.hpp>

#include "client-cli/net/loop.hpp"
#include "client-cli/net/proxy.hpp"
#include "client-cli/net/server_address.hpp"
#include "client-cli/net/socket.hpp"

namespace dicehall::client {

/// A connection to a server, over TLS or not, and through the environment's proxy if there is one.
/// It lives for as long as it waits for something.
class Dialled : public std::enable_shared_from_this<Dialled> {
 public:
  Dialled(Loop& loop, ServerAddress server);
  virtual ~Dialled() = default;

  void dial();

 protected:
  virtual void connected() = 0;
  /// Called once.
  virtual void ended(SocketError error) = 0;

  const ServerAddress& server() const { return server_; }
  Socket& socket() { return socket_; }

  /// A completion handler that keeps the connection alive, and reports a failure as its end.
  template <class Next>
  auto unless_failed(Next next) {
    return [self = shared_from_this(), next](SocketError error, const auto&... results) {
      if (error) {
        self->end(error);
      } else {
        next(results...);
      }
    };
  }

  /// Replaces the earlier deadline.
  void end_unless_within(std::chrono::seconds time);
  void end(SocketError error);
  std::string describe(SocketError error);

 private:
  void tunnel_if_asked();
  void await_tunnel();
  void secure_if_asked();

  ServerAddress server_;
  std::optional<Proxy> awaited_proxy_;  ///< Until it has answered.
  std::string tunnel_head_;
  std::string proxy_objection_;
  asio::ip::tcp::resolver resolver_;
  asio::steady_timer deadline_;
  Socket socket_;
  bool ended_ = false;
};

}  // namespace dicehall::client
