#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <utility>

#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/steady_timer.hpp>

#include "client-cli/net/loop.hpp"
#include "client-cli/net/server_address.hpp"
#include "client-cli/net/tls.hpp"

namespace dicehall::client {

using SocketError = boost::system::error_code;
using PlainSocket =
    boost::asio::basic_stream_socket<boost::asio::ip::tcp, boost::asio::io_context::executor_type>;
using SecureSocket = boost::asio::ssl::stream<PlainSocket>;

/// A connection to a server, over TLS or not, which lives for as long as it waits for something.
template <class Socket>
class Dialled : public std::enable_shared_from_this<Dialled<Socket>> {
  static constexpr bool secure = std::is_same_v<Socket, SecureSocket>;

 public:
  Dialled(Loop& loop, ServerAddress server)
      : server_(std::move(server)),
        resolver_(loop.io()),
        deadline_(loop.io()),
        socket_(make_socket(loop)) {}
  virtual ~Dialled() = default;

  void dial() {
    resolver_.async_resolve(
        server_.host, server_.port, unless_failed([this](const auto& found) {
          end_unless_within(std::chrono::seconds(10));
          boost::asio::async_connect(
              socket_.lowest_layer(), found,
              unless_failed([this](const auto& /*endpoint*/) { secure_if_asked(); }));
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

  void secure_if_asked() {
    SocketError ignored;
    socket_.lowest_layer().set_option(boost::asio::ip::tcp::no_delay(true), ignored);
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
  boost::asio::ip::tcp::resolver resolver_;
  boost::asio::steady_timer deadline_;
  Socket socket_;
  bool ended_ = false;
};

}  // namespace dicehall::client
