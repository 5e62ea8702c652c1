#pragma once

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>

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

/// Answers the connection's HTTP requests. If one opens a WebSocket, it gives that one back.
Task<std::unique_ptr<HttpRequest>> serve_http(Driver& driver, Connection& connection,
                                              Connections::Port port);

/// Passes the connection's messages to the hall until it closes.
Task<> serve_websocket(Driver& driver, Connection& connection,
                       std::unique_ptr<HttpRequest> upgrade);

}  // namespace dicehall
