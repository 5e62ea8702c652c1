#include "client-cli/net/link.hpp"

#include <deque>
#include <utility>

#include <boost/algorithm/string/trim.hpp>
#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket.hpp>
#include <boost/beast/websocket/ssl.hpp>
#include <fmt/format.h>

#include "client-cli/net/tls.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

namespace asio = boost::asio;
namespace websocket = boost::beast::websocket;
using asio::ip::tcp;
using Error = boost::system::error_code;
using namespace std::chrono_literals;

using PlainSocket = asio::basic_stream_socket<tcp, asio::io_context::executor_type>;
using SecureSocket = asio::ssl::stream<PlainSocket>;

template <class Socket>
class BeastLink final : public Link, public std::enable_shared_from_this<BeastLink<Socket>> {
  static constexpr bool secure = std::is_same_v<Socket, SecureSocket>;

  /// A completion handler that keeps the link alive, and reports a failure as its end.
  template <class Next>
  auto unless_failed(Next next) {
    return [self = this->shared_from_this(), next](Error error, const auto&... results) {
      if (error) {
        self->end(error);
      } else {
        next(results...);
      }
    };
  }

 public:
  template <class... Context>
  BeastLink(asio::io_context& io, ServerAddress server, Handlers handlers, Context&... tls_context)
      : server_(std::move(server)),
        handlers_(std::move(handlers)),
        resolver_(io),
        connect_deadline_(io),
        stream_(io.get_executor(), tls_context...) {}

  void resolve() {
    resolver_.async_resolve(server_.host, server_.port,
                            unless_failed([this](const auto& found) { connect(found); }));
  }

  void send(std::string text) override {
    unsent_.push_back(std::move(text));
    if (unsent_.size() == 1) write();
  }

 private:
  void connect(const tcp::resolver::results_type& endpoints) {
    connect_deadline_.expires_after(10s);
    connect_deadline_.async_wait([self = this->shared_from_this()](Error cancelled) {
      if (!cancelled) self->end(asio::error::timed_out);
    });
    asio::async_connect(socket(), endpoints,
                        unless_failed([this](const auto& /*endpoint*/) { secure_if_asked(); }));
  }

  void secure_if_asked() {
    Error ignored;
    socket().set_option(tcp::no_delay(true), ignored);
    if constexpr (secure) {
      tls::expect_host(stream_.next_layer().native_handle(), server_.host);
      stream_.next_layer().async_handshake(SecureSocket::client,
                                           unless_failed([this] { shake_hands(); }));
    } else {
      shake_hands();
    }
  }

  void shake_hands() {
    connect_deadline_.cancel();
    stream_.set_option(websocket::stream_base::timeout{
        .handshake_timeout = 10s, .idle_timeout = 30s, .keep_alive_pings = true});
    stream_.async_handshake(response_, server_.authority(), server_.path, unless_failed([this] {
                              handlers_.opened();
                              read();
                            }));
  }

  void read() {
    stream_.async_read(
        message_, unless_failed([this](std::size_t length) {
          handlers_.received({static_cast<const char*>(message_.data().data()), length});
          message_.clear();
          read();
        }));
  }

  void write() {
    stream_.async_write(asio::buffer(unsent_.front()),
                        unless_failed([this](std::size_t /*length*/) {
                          unsent_.pop_front();
                          if (!unsent_.empty()) write();
                        }));
  }

  void end(Error error) {
    if (std::exchange(ended_, true)) return;
    connect_deadline_.cancel();
    Error ignored;
    socket().close(ignored);
    handlers_.closed(printable(describe(error)));
  }

  std::string describe(Error error) {
    if constexpr (secure) {
      if (auto why = tls::objection(stream_.next_layer().native_handle()); !why.empty()) return why;
    }
    if (error == websocket::error::upgrade_declined) {
      return fmt::format("it answered HTTP {}: {}", response_.result_int(),
                         boost::trim_copy(response_.body().substr(0, 100)));
    }
    const auto& reason = stream_.reason().reason;
    return reason.empty() ? error.message() : std::string(reason.data(), reason.size());
  }

  auto& socket() { return stream_.next_layer().lowest_layer(); }

  ServerAddress server_;
  Handlers handlers_;
  tcp::resolver resolver_;
  asio::steady_timer connect_deadline_;
  websocket::stream<Socket, /*deflateSupported=*/false> stream_;
  websocket::response_type response_;
  boost::beast::flat_buffer message_;
  std::deque<std::string> unsent_;
  bool ended_ = false;
};

}  // namespace

std::weak_ptr<Link> Link::open(Loop& loop, const ServerAddress& server, Handlers handlers) {
  const auto start = [](const auto& link) -> std::weak_ptr<Link> {
    link->resolve();
    return link;
  };
  if (!server.secure)
    return start(std::make_shared<BeastLink<PlainSocket>>(loop.io(), server, std::move(handlers)));
  return start(std::make_shared<BeastLink<SecureSocket>>(loop.io(), server, std::move(handlers),
                                                         tls::context()));
}

}  // namespace dicehall::client
