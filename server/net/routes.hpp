#pragma once

#include "server/net/responder.hpp"

namespace dicehall {

/// What the hall needs to know of a request.
Fetch fetch_for(const Driver& driver, const Connection& connection, Connections::Port port,
                const HttpRequest& request);

/// Answers a read whose page is not the hall's.
Task<> serve_route(Driver& driver, Connections::Port port, const HttpRequest& request,
                   Responder& responder);

/// Answers a POST to /v1/admin.
Task<> serve_admin(Driver& driver, Connection& connection, const HttpRequest& request,
                   Responder& responder);

/// Not by Boost.URL, which refuses the `|` and `[` that browsers leave in a query.
inline std::string_view path_of(const HttpRequest& request) {
  const std::string_view target = request.target();
  return target.substr(0, target.find('?'));
}

/// All three get the same status, since probes use any of them.
inline bool is_a_read(const HttpRequest& request) {
  const http::verb method = request.method();
  return method == http::verb::get || method == http::verb::head || method == http::verb::options;
}

inline bool serves_operators(const Driver& driver, Connections::Port port) {
  return port == Connections::Port::operators || !driver.settings().private_listen;
}

}  // namespace dicehall
