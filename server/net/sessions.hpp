#pragma once

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>

#include "server/net/driver.hpp"

namespace dicehall {

using HttpRequest = boost::beast::http::request<boost::beast::http::string_body>;

/// Answers the connection's one HTTP request, or gives it back if it opens a WebSocket.
Task<std::unique_ptr<HttpRequest>> serve_http(Driver& driver, Connection& connection,
                                              Connections::Port port);

/// Passes the connection's messages to the hall until it closes.
Task<> serve_websocket(Driver& driver, Connection& connection,
                       std::unique_ptr<HttpRequest> upgrade);

}  // namespace dicehall
