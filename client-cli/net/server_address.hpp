#pragma once

#include <string>

namespace dicehall::client {

struct ServerAddress {
  std::string host = "127.0.0.1";
  std::string port = "7070";
  std::string path = "/v1/ws";

  /// Takes a ws:// or http:// URL, or just HOST or HOST:PORT. Throws BadInput.
  static ServerAddress parse(const std::string& text);

  /// HOST:PORT
  std::string authority() const;
  std::string url() const { return "ws://" + authority() + path; }
  /// Where a browser finds a table.
  std::string table_url(const std::string& id) const {
    return "http://" + authority() + "/#/table/" + id;
  }

  bool operator==(const ServerAddress&) const = default;
};

}  // namespace dicehall::client
