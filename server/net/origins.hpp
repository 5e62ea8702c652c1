#pragma once

#include <algorithm>

#include <fmt/ranges.h>

#include "common/text/text.hpp"
#include "server/net/responder.hpp"
#include "server/web/web_files.hpp"

// What the pages of other sites may do here.

namespace dicehall {

inline bool is_among_allowed_origins(const HttpRequest& request, const NetSettings& settings) {
  const std::string origin = ascii_lowercase(request[http::field::origin]);
  return !origin.empty() && std::ranges::any_of(settings.allowed_origins, [&](const auto& allowed) {
    return allowed == "*" || allowed == origin;
  });
}

/// A page from elsewhere must not act in its visitor's name. Programs send no Origin.
inline bool may_open_websocket(const HttpRequest& request, const NetSettings& settings) {
  const std::string origin = ascii_lowercase(request[http::field::origin]);
  const std::string host = ascii_lowercase(request[http::field::host]);
  return request.count(http::field::origin) == 0 || origin == "http://" + host ||
         origin == "https://" + host || origin == settings.public_origin ||
         is_among_allowed_origins(request, settings);
}

inline std::string security_policy(const NetSettings& settings) {
  std::vector<std::string> framers = settings.allowed_origins;
  std::erase(framers, "null");  // That of files, which a policy cannot name.
  if (framers.empty()) framers = {"'none'"};
  return fmt::format("{}; frame-ancestors {}", content_security_policy, fmt::join(framers, " "));
}

/// Lets an allowed origin read the response. No cookie is ever asked for. True if the request is
/// only a browser's question whether it may send another.
inline bool share_with_origin(const HttpRequest& request, Responder& responder,
                              const NetSettings& settings) {
  using enum http::field;
  if (!settings.allowed_origins.empty()) responder.add(vary, "Origin");
  if (!is_among_allowed_origins(request, settings)) return false;
  responder.set(access_control_allow_origin, request[origin]);
  responder.set(access_control_expose_headers, "ETag, Retry-After");
  if (request.method() != http::verb::options || request.count(access_control_request_method) == 0)
    return false;
  responder.set(access_control_allow_headers, "Authorization, *");
  responder.set(access_control_max_age, "7200");
  return true;
}

}  // namespace dicehall
