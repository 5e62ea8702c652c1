#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>

#include "client-cli/net/loop.hpp"
#include "client-cli/net/proxy.hpp"
#include "client-cli/net/server_address.hpp"
#include "client-cli/net/tls.hpp"

namespace dicehall::client {

using SocketError = boost::system::error_code;
using PlainSocket =
    boost::asio::basic_stream_socket<boost::asio::ip::tcp, boost::asio::io_context::executor_type>;
using SecureSocket = boost::asio::ssl::stream<PlainSocket>;

/// A connection to a server, over TLS or not, and through the environment's proxy if there is one.
/// It lives for as long as it waits for something.
template <class Socket>
class Dialled : public std::enable_shared_from_this<Dialled<Socket>> {
  static constexpr bool secure = std::is_same_v<Socket, SecureSocket>;

 public:
  Dialled(Loop& loop, ServerAddress server)
      : server_(std::move(server)),
        awaited_proxy_(Proxy::to_reach(server_)),
        resolver_(loop.io()),
        deadline_(loop.io()),
        socket_(make_socket(loop)) {}
  virtual ~Dialled() = default;

  void dial() {
    resolver_.async_resolve(
        awaited_proxy_ ? awaited_proxy_->host : server_.host,
        awaited_proxy_ ? awaited_proxy_->port : server_.port,
        unless_failed([this](const auto& found) {
          end_unless_within(std::chrono::seconds(10));
          boost::asio::async_connect(
              socket_.lowest_layer(), found,
              unless_failed([this](const auto& /*endpoint*/) { tunnel_if_asked(); }));
        }));
  }

 protected:
  virtual void connected() = 0;
  /// Called once.
  virtual void ended(SocketError error) = 0;

  const ServerAddress& server() const { return server_; }
  Socket& socket() { return socket_; }

  /// A completion handler that keeps the connection alive, and reports a failure as its end.
  template <class Next>
  auto unless_failed(Next next) {
    return [self = this->shared_from_this(), next](SocketError error, const auto&... results) {
      if (error) {
        self->end(error);
      } else {
        next(results...);
      }
    };
  }

  /// Replaces the earlier deadline.
  void end_unless_within(std::chrono::seconds time) {
    deadline_.expires_after(time);
    deadline_.async_wait([self = this->shared_from_this()](SocketError cancelled) {
      if (!cancelled) self->end(boost::asio::error::timed_out);
    });
  }

  void end(SocketError error) {
    if (std::exchange(ended_, true)) return;
    deadline_.cancel();
    SocketError ignored;
    socket_.lowest_layer().close(ignored);
    ended(error);
  }

  std::string describe(SocketError error) {
    if (!proxy_objection_.empty()) return proxy_objection_;
    if (awaited_proxy_) return awaited_proxy_->name() + ": " + error.message();
    if constexpr (secure) {
      if (auto why = tls::objection(socket_.native_handle()); !why.empty()) return why;
    }
    return error.message();
  }

 private:
  static Socket make_socket(Loop& loop) {
    if constexpr (secure) {
      return {loop.io().get_executor(), tls::context()};
    } else {
      return Socket(loop.io().get_executor());
    }
  }

  PlainSocket& plain_socket() {
    if constexpr (secure) {
      return socket_.next_layer();
    } else {
      return socket_;
    }
  }

  void tunnel_if_asked() {
    SocketError ignored;
    plain_socket().set_option(boost::asio::ip::tcp::no_delay(true), ignored);
    if (!awaited_proxy_) return secure_if_asked();
    tunnel_head_ = awaited_proxy_->tunnel_request(server_);
    boost::asio::async_write(plain_socket(), boost::asio::buffer(tunnel_head_),
                             unless_failed([this](std::size_t /*length*/) { await_tunnel(); }));
  }

  /// The server says nothing before we do, so this cannot read too far.
  void await_tunnel() {
    constexpr std::size_t max_head_bytes = 32 << 10;
    tunnel_head_.clear();
    boost::asio::async_read_until(
        plain_socket(), boost::asio::dynamic_buffer(tunnel_head_, max_head_bytes), "\r\n\r\n",
        unless_failed([this](std::size_t /*length*/) {
          if (awaited_proxy_) proxy_objection_ = awaited_proxy_->objection(tunnel_head_);
          awaited_proxy_.reset();
          proxy_objection_.empty() ? secure_if_asked() : end(boost::asio::error::access_denied);
        }));
  }

  void secure_if_asked() {
    const auto begin = [this] {
      deadline_.cancel();
      connected();
    };
    if constexpr (secure) {
      tls::expect_host(socket_.native_handle(), server_.host);
      socket_.async_handshake(SecureSocket::client, unless_failed(begin));
    } else {
      begin();
    }
  }

  ServerAddress server_;
  std::optional<Proxy> awaited_proxy_;  ///< Until it has answered.
  std::string tunnel_head_;
  std::string proxy_objection_;
  boost::asio::ip::tcp::resolver resolver_;
  boost::asio::steady_timer deadline_;
  Socket socket_;
  bool ended_ = false;
};

}  // namespace dicehall::client
