#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <boost/asio/any_completion_handler.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/beast/core/bind_handler.hpp>
#include <boost/beast/core/role.hpp>

namespace dicehall::client {

namespace asio = boost::asio;

using SocketError = boost::system::error_code;

/// The stream under Beast, with TLS or without. As one type, it has Beast compiled only once.
class Socket {
 public:
  using executor_type = asio::io_context::executor_type;
  using Tcp = asio::basic_stream_socket<asio::ip::tcp, executor_type>;

  explicit Socket(asio::io_context& io) : tcp_(io) {}

  executor_type get_executor() { return tcp_.get_executor(); }
  Tcp& tcp() { return tcp_; }
  /// Everything after this goes over TLS.
  void secure(const std::string& host, std::function<void(SocketError)> done);
  /// Why the peer's certificate was refused; empty if it was not.
  std::string objection();
  void close();

  void async_read_some(const auto& buffers, auto&& done) {
    read({asio::buffer_sequence_begin(buffers), asio::buffer_sequence_end(buffers)},
         std::forward<decltype(done)>(done));
  }

  void async_write_some(const auto& buffers, auto&& done) {
    write({asio::buffer_sequence_begin(buffers), asio::buffer_sequence_end(buffers)},
          std::forward<decltype(done)>(done));
  }

  // Beast finds these two by their arguments.

  friend void beast_close_socket(Socket& socket) { socket.close(); }

  friend void async_teardown(boost::beast::role_type /*role*/, Socket& socket, auto&& done) {
    asio::post(socket.get_executor(),
               boost::beast::bind_front_handler(std::forward<decltype(done)>(done), SocketError{}));
  }

 private:
  using Transferred = asio::any_completion_handler<void(SocketError, std::size_t)>;

  void read(const std::vector<asio::mutable_buffer>& buffers, Transferred done);
  void write(const std::vector<asio::const_buffer>& buffers, Transferred done);

  Tcp tcp_;
  std::optional<asio::ssl::stream<Tcp&>> tls_;
};

}  // namespace dicehall::client
