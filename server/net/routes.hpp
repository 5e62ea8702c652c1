#pragma once

#include "server/net/responder.hpp"

namespace dicehall {

/// Answers a GET, a HEAD or an OPTIONS. All get the same status, since probes use any of them.
Task<> serve_route(Driver& driver, Connection& connection, Connections::Port port,
                   const HttpRequest& request, Responder& responder);

/// Answers a POST to /v1/admin.
Task<> serve_admin(Driver& driver, Connection& connection, const HttpRequest& request,
                   Responder& responder);

inline std::string_view path_of(const HttpRequest& request) {
  const std::string_view target = request.target();
  return target.substr(0, target.find('?'));
}

inline bool serves_operators(const Driver& driver, Connections::Port port) {
  return port == Connections::Port::operators || !driver.settings().private_listen;
}

}  // namespace dicehall
