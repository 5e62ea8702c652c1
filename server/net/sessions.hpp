#pragma once

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>
#include <fmt/chrono.h>

#include "server/net/driver.hpp"

namespace dicehall {

using HttpRequest = boost::beast::http::request<boost::beast::http::string_body>;

/// A header's lines as one list, with a comma after each.
inline std::string joined_lines(const HttpRequest& request, std::string_view header) {
  std::string list;
  for (auto [line, end] = request.equal_range(header); line != end; ++line) {
    list.append(std::string_view(line->value())) += ',';
  }
  return list;
}

/// Adds what HTTP asks of an answer with that status (RFC 9110, 6.6.1 and 7.8).
template <class Response>
void add_required_headers(Response& response) {
  namespace http = boost::beast::http;
  response.set(http::field::date,
               fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(std::time(nullptr))));
  if (response.result() != http::status::upgrade_required) return;
  const bool keeps_alive = response.keep_alive();
  response.set(http::field::upgrade, "websocket");
  response.set(http::field::connection, "upgrade");
  response.keep_alive(keeps_alive);
}

/// Answers the connection's HTTP requests. If one opens a WebSocket, it gives that one back.
Task<std::unique_ptr<HttpRequest>> serve_http(Driver& driver, Connection& connection,
                                              Connections::Port port);

/// Passes the connection's messages to the hall until it closes.
Task<> serve_websocket(Driver& driver, Connection& connection,
                       std::unique_ptr<HttpRequest> upgrade);

}  // namespace dicehall
