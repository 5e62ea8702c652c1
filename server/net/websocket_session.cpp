#include <boost/asio/as_tuple.hpp>
#include <boost/asio/post.hpp>
#include <boost/beast/core/bind_handler.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket.hpp>

#include "server/net/sessions.hpp"

namespace dicehall {
namespace {

namespace beast = boost::beast;

/// The stream under Beast: it reads the socket, but writes to the connection's output.
class Wire {
 public:
  using executor_type = Executor;

  explicit Wire(Connection& connection) : connection_(&connection) {}

  Executor get_executor() { return connection_->socket().get_executor(); }
  Connection& connection() { return *connection_; }

  template <class Buffers, class Handler>
  auto async_read_some(const Buffers& buffers, Handler&& handler) {
    return connection_->socket().async_read_some(buffers, std::forward<Handler>(handler));
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    const std::string bytes = beast::buffers_to_string(buffers);
    connection_->send_raw(bytes);
    asio::post(get_executor(), beast::bind_front_handler(std::forward<Handler>(handler),
                                                         SocketError{}, bytes.size()));
  }

 private:
  Connection* connection_;
};

// Beast finds these two by their arguments.

[[maybe_unused]] void beast_close_socket(Wire& wire) {
  wire.connection().abort();
}

template <class Handler>
void async_teardown(beast::role_type /*role*/, Wire& wire, Handler&& handler) {
  asio::post(wire.get_executor(),
             beast::bind_front_handler(std::forward<Handler>(handler), SocketError{}));
}

using WebSocket = beast::websocket::stream<Wire, /*deflateSupported=*/false>;

/// Closing with input unread would reset the connection, and the peer could lose the close code.
Task<> linger(Connection& connection) {
  connection.when_drained([draining = connection.shared_from_this()] {
    SocketError ignored;
    draining->socket().shutdown(Socket::shutdown_send, ignored);
  });
  std::vector<char> discarded(4096);
  while (true) co_await connection.socket().async_read_some(asio::buffer(discarded), use_task);
}

}  // namespace

Task<> serve_websocket(Driver& driver, Connection& connection,
                       std::unique_ptr<HttpRequest> upgrade) {
  constexpr std::size_t usual_buffer_bytes = 2048;
  WebSocket stream(connection);
  stream.read_message_max(driver.settings().max_message_bytes);
  stream.control_callback([&](auto /*kind*/, auto /*payload*/) { connection.note_activity(); });
  stream.set_option(beast::websocket::stream_base::decorator(
      [](beast::websocket::response_type& response) { add_required_headers(response); }));
  co_await stream.async_accept(*upgrade, use_task);
  upgrade.reset();
  connection.begin_websocket();
  driver.connection_handler().connect(connection.id(), {connection.address()});

  beast::flat_buffer message;
  while (true) {
    const auto [error, length] = co_await stream.async_read(message, asio::as_tuple(use_task));
    if (error) break;
    connection.note_activity();
    if (!stream.got_text()) connection.close(CloseCode::not_text, "send JSON as text messages");
    const std::string_view text(static_cast<const char*>(message.data().data()), length);
    const bool must_wait = connection.stage() == Connection::Stage::websocket &&
                           !driver.is_stopping() &&
                           !driver.connection_handler().receive(connection.id(), text);
    message.clear();
    if (message.capacity() > usual_buffer_bytes) message.shrink_to_fit();
    if (must_wait) co_await connection.pause();
  }
  driver.connection_handler().disconnect(connection.id());
  if (connection.stage() == Connection::Stage::closing) co_await linger(connection);
}

}  // namespace dicehall
