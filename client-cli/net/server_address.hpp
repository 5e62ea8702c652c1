#pragma once

#include <string>

namespace dicehall::client {

struct ServerAddress {
  std::string host = "127.0.0.1";
  std::string port = "7070";
  std::string path = "/v1/ws";
  bool secure = false;

  /// Takes a ws, wss, http or https URL, or just HOST or HOST:PORT. Throws BadInput.
  static ServerAddress parse(const std::string& text);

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
