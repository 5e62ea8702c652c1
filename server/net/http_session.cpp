#include <algorithm>

#include <boost/asio/as_tuple.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "common/text/text.hpp"
#include "server/net/routes.hpp"

namespace dicehall {
namespace {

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

}  // namespace

Task<std::unique_ptr<HttpRequest>> serve_http(Driver& driver, Connection& connection,
                                              Connections::Port port) {
  using enum http::status;
  constexpr std::size_t max_body_bytes = 8192;
  boost::beast::flat_buffer buffer;
  http::request_parser<http::string_body> parser;
  parser.body_limit(max_body_bytes);
  const auto [error, length] =
      co_await http::async_read(connection.socket(), buffer, parser, asio::as_tuple(use_task));
  auto request = std::make_unique<HttpRequest>(parser.release());
  const std::string_view path = path_of(*request);
  const auto admission = driver.connections().admit(connection, forwarded_for(*request));
  Responder responder(connection, *request);

  if (error) {
    co_await responder.send(bad_request, "Bad request: " + error.message() + "\n");
  } else if (admission == Connections::Admission::too_many_from_address) {
    responder.set(http::field::retry_after, "5");
    co_await responder.send(too_many_requests, "Too many connections from your address.\n");
  } else if (admission == Connections::Admission::too_many_in_all && path != "/healthz") {
    responder.set(http::field::retry_after, "5");
    co_await responder.send(service_unavailable, "The server has too many connections.\n");
  } else if (request->method() == http::verb::post && path == "/v1/admin" &&
             serves_operators(driver, port)) {
    co_await serve_admin(driver, connection, *request, responder);
  } else if (request->method() != http::verb::get && request->method() != http::verb::head) {
    responder.set(http::field::allow, "GET, HEAD");
    co_await responder.send(method_not_allowed, "Only GET and HEAD are served here.\n");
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
