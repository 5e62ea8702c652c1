#pragma once

#include <chrono>
#include <string>

#include "server/net/settings.hpp"

namespace dicehall {

/// A request to a server that listens on `server`. With a body it is a POST, and otherwise a GET.
struct HttpCall {
  Endpoint server;
  std::string path;
  std::string body;
  std::string secret;
  std::chrono::seconds patience{};
};

struct HttpReply {
  unsigned status = 0;
  std::string body;
};

/// Throws if there is no reply in time.
HttpReply fetch(const HttpCall& call);

}  // namespace dicehall
