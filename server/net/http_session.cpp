#include <algorithm>

#include <boost/asio/as_tuple.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/rfc6455.hpp>
#include <boost/url/parse.hpp>

#include "common/text/text.hpp"
#include "server/net/routes.hpp"

namespace dicehall {
namespace {

/// Browsers send us every cookie of every parent domain, though we set none.
constexpr std::uint32_t max_header_kibibytes = 32;
constexpr std::size_t max_body_bytes = 8192;

/// A page from elsewhere must not act in its visitor's name. Programs send no Origin.
bool is_origin_allowed(const HttpRequest& request, const NetSettings& settings) {
  if (request.count(http::field::origin) == 0) return true;
  const std::string origin = ascii_lowercase(request[http::field::origin]);
  const std::string host = ascii_lowercase(request[http::field::host]);
  return origin == "http://" + host || origin == "https://" + host ||
         std::ranges::any_of(settings.allowed_origins, [&](const std::string& allowed) {
           return allowed == "*" || ascii_lowercase(allowed) == origin;
         });
}

/// Its lines, if there are several, make one list.
std::string forwarded_for(const HttpRequest& request) {
  std::string list;
  for (auto [line, end] = request.equal_range("X-Forwarded-For"); line != end; ++line) {
    list.append(std::string_view(line->value())) += ',';
  }
  return list;
}

/// Proxies may send a whole URL as the target. Its host then counts, and not `Host` (RFC 9112).
void reduce_to_path(HttpRequest& request) {
  const std::string target(path_of(request));
  const std::string query(request.target().substr(target.size()));
  const auto url = boost::urls::parse_absolute_uri(target);
  if (!url || !url->has_authority() || url->scheme_id() == boost::urls::scheme::unknown) return;
  request.set(http::field::host, std::string_view(url->encoded_host_and_port()));
  request.target(
      std::string(url->encoded_path().empty() ? "/" : std::string_view(url->encoded_path())) +
      query);
}

/// Closing with input unread would reset the connection, and the peer could lose the answer.
Task<> discard_rest(Connection& connection) {
  constexpr std::size_t max_bytes = 1 << 20;
  SocketError ignored;
  connection.socket().shutdown(Socket::shutdown_send, ignored);
  std::vector<char> discarded(4096);
  for (std::size_t bytes = 0; bytes < max_bytes;) {
    const auto [error, length] = co_await connection.socket().async_read_some(
        asio::buffer(discarded), asio::as_tuple(use_task));
    if (error) break;
    bytes += length;
  }
}

Task<> refuse_unreadable(Connection& connection, Responder& responder, SocketError error) {
  if (error == http::error::header_limit) {
    co_await responder.send(
        http::status::request_header_fields_too_large,
        fmt::format("The request's headers are over {} KiB. Clear this site's cookies.\n",
                    max_header_kibibytes));
  } else {
    co_await responder.send(http::status::bad_request, "Bad request: " + error.message() + "\n");
  }
  if (error == http::error::header_limit || error == http::error::body_limit) {
    co_await discard_rest(connection);
  }
}

}  // namespace

Task<std::unique_ptr<HttpRequest>> serve_http(Driver& driver, Connection& connection,
                                              Connections::Port port) {
  using enum http::status;
  boost::beast::flat_buffer buffer;
  http::request_parser<http::string_body> parser;
  parser.header_limit(max_header_kibibytes << 10U);
  parser.body_limit(max_body_bytes);
  const auto [error, length] =
      co_await http::async_read(connection.socket(), buffer, parser, asio::as_tuple(use_task));
  auto request = std::make_unique<HttpRequest>(parser.release());
  reduce_to_path(*request);
  const std::string_view path = path_of(*request);
  const http::verb method = request->method();
  const bool is_admin = path == "/v1/admin" && serves_operators(driver, port);
  const auto admission = driver.connections().admit(connection, forwarded_for(*request));
  Responder responder(connection, *request);
  const std::string_view allowed = is_admin ? "POST, OPTIONS" : "GET, HEAD, OPTIONS";
  if (method == http::verb::options) responder.set(http::field::allow, allowed);

  if (error) {
    co_await refuse_unreadable(connection, responder, error);
  } else if (admission == Connections::Admission::too_many_from_address) {
    responder.set(http::field::retry_after, "5");
    co_await responder.send(too_many_requests, "Too many connections from your address.\n");
  } else if (admission == Connections::Admission::too_many_in_all && path != "/healthz") {
    responder.set(http::field::retry_after, "5");
    co_await responder.send(service_unavailable, "The server has too many connections.\n");
  } else if (method == http::verb::post && is_admin) {
    co_await serve_admin(driver, connection, *request, responder);
  } else if (method == http::verb::options && (is_admin || path == "*")) {
    co_await responder.send(ok, "");
  } else if (method != http::verb::get && method != http::verb::head &&
             method != http::verb::options) {
    responder.set(http::field::allow, allowed);
    co_await responder.send(method_not_allowed, fmt::format("Only {} are served here.\n", allowed));
  } else if (port != Connections::Port::main || path != "/v1/ws" ||
             !boost::beast::websocket::is_upgrade(*request)) {
    co_await serve_route(driver, connection, port, *request, responder);
  } else if (!is_origin_allowed(*request, driver.settings())) {
    co_await responder.send(forbidden, "That origin is not allowed; see --allow-origin.\n");
  } else {
    co_return request;
  }
  co_return nullptr;
}

}  // namespace dicehall
