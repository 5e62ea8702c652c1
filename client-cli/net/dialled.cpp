#include "client-cli/net/dialled.hpp"

#include <boost/asio/connect.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>

namespace dicehall::client {

Dialled::Dialled(Loop& loop, ServerAddress server)
    : server_(std::move(server)),
      awaited_proxy_(Proxy::to_reach(server_)),
      resolver_(loop.io()),
      deadline_(loop.io()),
      socket_(loop.io()) {}

void Dialled::dial() {
  resolver_.async_resolve(
      awaited_proxy_ ? awaited_proxy_->host : server_.host,
      awaited_proxy_ ? awaited_proxy_->port : server_.port,
      unless_failed([this](const auto& found) {
        end_unless_within(std::chrono::seconds(10));
        asio::async_connect(socket_.tcp(), found,
                            unless_failed([this](const auto& /*endpoint*/) { tunnel_if_asked(); }));
      }));
}

void Dialled::tunnel_if_asked() {
  SocketError ignored;
  socket_.tcp().set_option(asio::ip::tcp::no_delay(true), ignored);
  if (!awaited_proxy_) {
    secure_if_asked();
    return;
  }
  tunnel_head_ = awaited_proxy_->tunnel_request(server_);
  asio::async_write(socket_, asio::buffer(tunnel_head_),
                    unless_failed([this](std::size_t /*length*/) { await_tunnel(); }));
}

/// The server says nothing before we do, so this cannot read too far.
void Dialled::await_tunnel() {
  constexpr std::size_t max_head_bytes = 32 << 10;
  tunnel_head_.clear();
  asio::async_read_until(socket_, asio::dynamic_buffer(tunnel_head_, max_head_bytes), "\r\n\r\n",
                         unless_failed([this](std::size_t /*length*/) {
                           if (awaited_proxy_)
                             proxy_objection_ = awaited_proxy_->objection(tunnel_head_);
                           awaited_proxy_.reset();
                           proxy_objection_.empty() ? secure_if_asked()
                                                    : end(asio::error::access_denied);
                         }));
}

void Dialled::secure_if_asked() {
  const auto begin = [this] {
    deadline_.cancel();
    connected();
  };
  server_.secure ? socket_.secure(server_.host, unless_failed(begin)) : begin();
}

void Dialled::end_unless_within(std::chrono::seconds time) {
  deadline_.expires_after(time);
  deadline_.async_wait([self = shared_from_this()](SocketError cancelled) {
    if (!cancelled) self->end(asio::error::timed_out);
  });
}

void Dialled::end(SocketError error) {
  if (std::exchange(ended_, true)) return;
  deadline_.cancel();
  socket_.close();
  ended(error);
}

std::string Dialled::describe(SocketError error) {
  if (!proxy_objection_.empty()) return proxy_objection_;
  if (awaited_proxy_) return awaited_proxy_->name() + ": " + error.message();
  const std::string objection = socket_.objection();
  return objection.empty() ? error.message() : objection;
}

}  // namespace dicehall::client
