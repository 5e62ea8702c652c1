#pragma once

#include <string>

namespace dicehall::client {

struct ServerAddress {
  std::string host = "127.0.0.1";
  std::string port = "7070";
  std::string path = "/v1/ws";  ///< The WebSocket's.
  bool secure = false;
  bool is_tls_implied = false;  ///< By a public name that came with no scheme and no port.

  /// Takes a ws, wss, http or https URL, or just HOST or HOST:PORT. A path is the hall's, but that
  /// of a ws or wss URL is the WebSocket's own unless it ends in a slash. Throws BadInput.
  static ServerAddress parse(const std::string& text);

  /// Gives a code as it is. Of a link, it gives the code and becomes the server. Throws BadInput.
  std::string follow(const std::string& code_or_link);

  /// Such as `/dice`, and empty at the root.
  std::string hall_path() const;
  /// Whether `path` is not one that a hall has by itself.
  bool has_unusual_path() const;
  /// The same host and path, at the default port and without TLS.
  ServerAddress in_clear() const { return {.host = host, .path = path}; }
  /// HOST:PORT
  std::string authority() const;
  std::string url() const { return (secure ? "wss://" : "ws://") + authority() + path; }
  /// The shortest text that `parse` reads as this address.
  std::string brief() const;
  /// Where a browser finds a table.
  std::string table_url(const std::string& id) const { return site() + "/#/table/" + id; }
  std::string tournament_url(const std::string& code) const {
    return site() + "/#/tournament/" + code;
  }

  bool operator==(const ServerAddress&) const = default;

 private:
  std::string site() const;
};

}  // namespace dicehall::client
