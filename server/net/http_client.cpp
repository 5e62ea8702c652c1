#include "server/net/http_client.hpp"

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/connect.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <fmt/format.h>

#include "server/net/asio.hpp"

namespace dicehall {
namespace {

/// A server on every interface is on loopback too.
std::string reachable(const std::string& host) {
  if (host == "0.0.0.0") return "127.0.0.1";
  return host == "::" ? "::1" : host;
}

Task<> exchange_with_server(const HttpCall& call, std::optional<HttpReply>& reply) {
  namespace http = boost::beast::http;
  Socket socket(co_await asio::this_coro::executor);
  const auto found = asio::ip::tcp::resolver(socket.get_executor())
                         .resolve(reachable(call.server.host), std::to_string(call.server.port));
  co_await asio::async_connect(socket, found, use_task);

  http::request<http::string_body> request(call.body.empty() ? http::verb::get : http::verb::post,
                                           call.path, 11, call.body);
  request.set(http::field::host, call.server.host);
  if (!call.secret.empty()) request.set(http::field::authorization, "Bearer " + call.secret);
  request.prepare_payload();
  co_await http::async_write(socket, request, use_task);

  boost::beast::flat_buffer buffer;
  http::response<http::string_body> response;
  co_await http::async_read(socket, buffer, response, use_task);
  reply = HttpReply{response.result_int(), std::move(response.body())};
}

}  // namespace

HttpReply fetch(const HttpCall& call) {
  std::optional<HttpReply> reply;
  std::string cause = "timed out";
  try {
    asio::io_context io(1);
    asio::co_spawn(io, exchange_with_server(call, reply), rethrow);
    io.run_for(call.patience);
  } catch (const boost::system::system_error& error) {
    cause = error.code().message();
  }
  if (reply) return *reply;
  throw std::runtime_error(fmt::format(
      "no server answers at {}:{} ({}); give the --listen or --private-listen that it has",
      call.server.host, call.server.port, cause));
}

}  // namespace dicehall
