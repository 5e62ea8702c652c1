#include "client-cli/net/link.hpp"

#include <deque>
#include <utility>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket.hpp>
#include <fmt/format.h>

#include "client-cli/net/dialled.hpp"
#include "client-cli/net/http_answer.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

namespace websocket = boost::beast::websocket;

class BeastLink final : public Link, public Dialled {
 public:
  BeastLink(Loop& loop, const ServerAddress& server, Handlers handlers)
      : Dialled(loop, server), handlers_(std::move(handlers)) {}

  void send(std::string text) override {
    unsent_.push_back(std::move(text));
    if (unsent_.size() == 1) write();
  }

 private:
  void connected() override {
    using namespace std::chrono_literals;
    stream_.set_option(websocket::stream_base::timeout{
        .handshake_timeout = 10s, .idle_timeout = 30s, .keep_alive_pings = true});
    stream_.async_handshake(response_, server().authority(), server().path, unless_failed([this] {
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
    stream_.async_write(boost::asio::buffer(unsent_.front()),
                        unless_failed([this](std::size_t /*length*/) {
                          unsent_.pop_front();
                          if (!unsent_.empty()) write();
                        }));
  }

  void ended(SocketError error) override { handlers_.closed(printable(reason_for(error))); }

  std::string reason_for(SocketError error) {
    if (error == websocket::error::upgrade_declined) {
      return fmt::format("it answered HTTP {}: {}", response_.result_int(), gist_of(response_));
    }
    const auto& reason = stream_.reason().reason;
    return reason.empty() ? describe(error) : std::string(reason.data(), reason.size());
  }

  Handlers handlers_;
  websocket::stream<Socket&, /*deflateSupported=*/false> stream_{socket()};
  websocket::response_type response_;
  boost::beast::flat_buffer message_;
  std::deque<std::string> unsent_;
};

}  // namespace

std::weak_ptr<Link> Link::open(Loop& loop, const ServerAddress& server, Handlers handlers) {
  const auto link = std::make_shared<BeastLink>(loop, server, std::move(handlers));
  link->dial();
  return link;
}

}  // namespace dicehall::client
