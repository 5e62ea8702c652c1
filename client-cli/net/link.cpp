#include "client-cli/net/link.hpp"

#include <deque>
#include <utility>

#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket.hpp>
#include <fmt/format.h>

#include "protocol/text.hpp"

namespace dicehall::client {
namespace {

namespace asio = boost::asio;
namespace websocket = boost::beast::websocket;
using asio::ip::tcp;
using Error = boost::system::error_code;
using namespace std::chrono_literals;

class BeastLink final : public Link, public std::enable_shared_from_this<BeastLink> {
  /// A completion handler that keeps the link alive, and reports a failure as its end.
  template <class Next>
  auto unless_failed(Next next) {
    return [self = shared_from_this(), next](Error error, const auto&... results) {
      if (error) {
        self->end(error);
      } else {
        next(results...);
      }
    };
  }

 public:
  BeastLink(asio::io_context& io, ServerAddress server, Handlers handlers)
      : server_(std::move(server)),
        handlers_(std::move(handlers)),
        resolver_(io),
        connect_deadline_(io),
        stream_(io.get_executor()) {}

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
    connect_deadline_.async_wait([self = shared_from_this()](Error cancelled) {
      if (!cancelled) self->end(asio::error::timed_out);
    });
    asio::async_connect(stream_.next_layer(), endpoints,
                        unless_failed([this](const auto& /*endpoint*/) { shake_hands(); }));
  }

  void shake_hands() {
    connect_deadline_.cancel();
    Error ignored;
    stream_.next_layer().set_option(tcp::no_delay(true), ignored);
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
    stream_.next_layer().close(ignored);
    handlers_.closed(printable(describe(error)));
  }

  std::string describe(Error error) const {
    if (error == websocket::error::upgrade_declined) {
      return fmt::format("it answered HTTP {}: {}", response_.result_int(),
                         trim(response_.body().substr(0, 100)));
    }
    const auto& reason = stream_.reason().reason;
    return reason.empty() ? error.message() : std::string(reason.data(), reason.size());
  }

  ServerAddress server_;
  Handlers handlers_;
  tcp::resolver resolver_;
  asio::steady_timer connect_deadline_;
  websocket::stream<asio::basic_stream_socket<tcp, asio::io_context::executor_type>, false> stream_;
  websocket::response_type response_;
  boost::beast::flat_buffer message_;
  std::deque<std::string> unsent_;
  bool ended_ = false;
};

}  // namespace

std::weak_ptr<Link> Link::open(Loop& loop, const ServerAddress& server, Handlers handlers) {
  const auto link = std::make_shared<BeastLink>(loop.io(), server, std::move(handlers));
  link->resolve();
  return link;
}

}  // namespace dicehall::client
