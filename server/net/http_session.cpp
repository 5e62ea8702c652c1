#include <algorithm>

#include <boost/asio/as_tuple.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "common/text/url.hpp"
#include "server/net/fetching.hpp"
#include "server/net/origins.hpp"
#include "server/net/routes.hpp"

namespace dicehall {
namespace {

/// Browsers send us every cookie of every parent domain, though we set none.
constexpr std::uint32_t max_header_kibibytes = 32;
constexpr std::size_t max_body_bytes = 8192;

/// Proxies may send a whole URL as the target. Its host then counts, and not `Host` (RFC 9112).
void reduce_to_path(HttpRequest& request) {
  if (request.target().starts_with('/')) return;
  const std::string target(path_of(request));
  const std::string query(request.target().substr(target.size()));
  const auto url = parse_url(target);
  if (!url || !url->has_authority() || url->has_fragment()) return;
  if (url->scheme_id() == boost::urls::scheme::unknown) return;
  request.set(http::field::host, std::string_view(url->encoded_host_and_port()));
  const std::string path(url->encoded_path());
  request.target((path.empty() ? "/" : path) + query);
}

bool is_operators_path(std::string_view path) {
  return path == "/metrics" || path == "/v1/admin";
}

/// Takes the public path off the target. The operator's routes are not under it, so that a proxy's
/// rule against `/dice/metrics` cannot be got round by `/dice/dice/metrics`.
void remove_public_path(HttpRequest& request, const std::string& public_path) {
  if (public_path.empty() || !path_of(request).starts_with(public_path)) return;
  const std::string_view rest = path_of(request).substr(public_path.size());
  if (rest.empty()) {
    request.target("/");  // The page adds the slash.
  } else if (rest.starts_with('/') && !is_operators_path(rest)) {
    request.target(std::string(request.target().substr(public_path.size())));
  }
}

/// A proxy may disagree with us on where a body ends, or on whether an upgrade took place. What
/// follows either could then pass for another client's request.
bool can_be_followed(const HttpRequest& request) {
  return request.keep_alive() && request.method() != http::verb::post && request.body().empty() &&
         request.count(http::field::transfer_encoding) == 0 &&
         request.count(http::field::upgrade) == 0;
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

bool is_for_admin(const Driver& driver, Connections::Port port, const HttpRequest& request) {
  return path_of(request) == "/v1/admin" && serves_operators(driver, port);
}

std::string_view methods_for(const Driver& driver, Connections::Port port,
                             const HttpRequest& request) {
  return is_for_admin(driver, port, request) ? "POST, OPTIONS" : "GET, HEAD, OPTIONS";
}

Task<> set_true(bool& flag) {
  flag = true;
  co_return;
}

/// For all that is not the hall's to answer. Nothing is sent if the request `opens_websocket`.
Task<> answer(Driver& driver, Connection& connection, Connections::Port port,
              const HttpRequest& request, Responder& responder, bool& opens_websocket) {
  using enum http::status;
  const std::string_view path = path_of(request);
  const bool is_admin = is_for_admin(driver, port, request);
  if (request.method() == http::verb::post && is_admin)
    return serve_admin(driver, connection, request, responder);
  if (request.method() == http::verb::options && (is_admin || path == "*"))
    return responder.send(ok, "");
  if (!is_a_read(request)) {
    const std::string_view allowed = methods_for(driver, port, request);
    responder.set(http::field::allow, allowed);
    return responder.send(method_not_allowed, fmt::format("Only {} are served here.\n", allowed));
  }
  if (port != Connections::Port::main || path != "/v1/ws" ||
      !boost::beast::websocket::is_upgrade(request))
    return serve_route(driver, port, request, responder);
  if (!may_open_websocket(request, driver.settings()))
    return responder.send(forbidden, "That origin is not allowed; see --allow-origin.\n");
  return set_true(opens_websocket);
}

/// False, with nothing sent, if the request is to open a WebSocket.
Task<bool> answer_request(Driver& driver, Connection& connection, Connections::Port port,
                          Connections::Admission admission, const HttpRequest& request,
                          Responder& responder) {
  using enum http::status;
  if (request.method() == http::verb::options)
    responder.set(http::field::allow, methods_for(driver, port, request));
  const bool is_operators = port != Connections::Port::main || is_operators_path(path_of(request));
  const bool is_preflight =
      !is_operators && share_with_origin(request, responder, driver.settings());
  bool opens_websocket = false;
  Fetch fetch = is_preflight ? Fetch{connection.address(), "preflight"}
                             : fetch_for(driver, connection, port, request);
  const auto answer_here = [&] {
    if (is_preflight) return responder.send(ok, "");
    return answer(driver, connection, port, request, responder, opens_websocket);
  };
  if (admission == Connections::Admission::too_many_from_address) {
    responder.set(http::field::retry_after, "5");
    co_await responder.send(too_many_requests, "Too many connections from your address.\n");
  } else if (admission == Connections::Admission::too_many_in_all &&
             path_of(request) != "/healthz") {
    responder.set(http::field::retry_after, "5");
    co_await responder.send(service_unavailable, "The server has too many connections.\n");
  } else if (driver.is_stopping() && fetch.page != Fetch::Page::not_the_halls) {
    co_await responder.send(service_unavailable, "unavailable: stopping\n");
  } else {
    co_await serve_in_turn(driver, connection, responder, std::move(fetch), answer_here);
  }
  co_return !opens_websocket;
}

}  // namespace

Task<std::unique_ptr<HttpRequest>> serve_http(Driver& driver, Connection& connection,
                                              Connections::Port port) {
  Connections& connections = driver.connections();
  boost::beast::flat_buffer buffer;
  while (true) {
    http::request_parser<http::string_body> parser;
    parser.header_limit(max_header_kibibytes << 10U);
    parser.body_limit(max_body_bytes);
    const auto [error, length] =
        co_await http::async_read(connection.socket(), buffer, parser, asio::as_tuple(use_task));
    if (error == http::error::end_of_stream) co_return nullptr;
    if (!error) connection.note_activity();
    auto request = std::make_unique<HttpRequest>(parser.release());
    reduce_to_path(*request);
    remove_public_path(*request, driver.settings().public_path);
    const auto admission = connections.admit(connection, joined_lines(*request, "X-Forwarded-For"));
    const bool may_stay = !error && can_be_followed(*request) &&
                          admission == Connections::Admission::admitted && !driver.is_stopping();
    Responder responder(connection, *request, may_stay);
    responder.set("Content-Security-Policy", security_policy(driver.settings()));
    if (error) {
      co_await refuse_unreadable(connection, responder, error);
      co_return nullptr;
    }

    const bool is_answered =
        co_await answer_request(driver, connection, port, admission, *request, responder);
    if (!is_answered) co_return request;
    if (!responder.keeps_alive()) break;
    connections.await_next_request(connection);
    if (buffer.size() == 0) {
      buffer.shrink_to_fit();
      co_await connection.socket().async_wait(Socket::wait_read, use_task);
    }
    connections.begin_request(connection);
  }
  if (buffer.size() != 0) co_await discard_rest(connection);
  co_return nullptr;
}

}  // namespace dicehall
