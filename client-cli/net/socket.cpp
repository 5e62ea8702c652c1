#include "client-cli/net/socket.hpp"

#include "client-cli/net/tls.hpp"

namespace dicehall::client {
namespace {

/// Hides the handler's executor, since the client has only one.
auto on_the_loop(auto done) {
  return [done = std::move(done)](SocketError error, std::size_t length) mutable {
    done(error, length);
  };
}

}  // namespace

void Socket::secure(const std::string& host, std::function<void(SocketError)> done) {
  auto& stream = tls_.emplace(tcp_, tls::context());
  tls::expect_host(stream.native_handle(), host);
  stream.async_handshake(asio::ssl::stream_base::client, std::move(done));
}

std::string Socket::objection() {
  return tls_ ? tls::objection(tls_->native_handle()) : "";
}

void Socket::close() {
  SocketError ignored;
  tcp_.close(ignored);
}

void Socket::read(const std::vector<asio::mutable_buffer>& buffers, Transferred done) {
  tls_ ? tls_->async_read_some(buffers, on_the_loop(std::move(done)))
       : tcp_.async_read_some(buffers, on_the_loop(std::move(done)));
}

void Socket::write(const std::vector<asio::const_buffer>& buffers, Transferred done) {
  tls_ ? tls_->async_write_some(buffers, on_the_loop(std::move(done)))
       : tcp_.async_write_some(buffers, on_the_loop(std::move(done)));
}

}  // namespace dicehall::client
