#pragma once

#include "server/hall/interface/connection_handler.hpp"
#include "tests/simulation/auditor.hpp"
#include "tests/simulation/simulation.hpp"

namespace dicehall::simulation {

/// A program with one connection at a time.
class Client {
 public:
  virtual ~Client() = default;

 protected:
  explicit Client(Run& run) : run_(run) {}

  virtual ClientInfo info() const { return {"here"}; }
  virtual void connected() {}
  /// Does something, or nothing. No request awaits its answer.
  virtual void act() = 0;
  /// `answered` is the type of the request that it answers, if any.
  virtual void hear(const JsonValue& message, const std::string& answered) = 0;
  /// After a calm, while connected.
  virtual void check_at_rest() {}

  /// Sends a request whose answer it waits for.
  void ask(const std::string& type, const std::string& fields = "");
  void send(const std::string& text);
  Time asked_at() const { return asked_at_; }

  Run& run_;

 private:
  friend class Clients;

  std::size_t server_ = 0;
  ConnectionHandler* handler_ = nullptr;  ///< Null while it is not connected.
  ConnectionId connection_{};
  bool is_paused_ = false;
  bool is_closing_ = false;
  int drains_awaited_ = 0;
  std::string asking_;
  Time asked_at_;
};

/// All the clients, and the sockets between them and the servers.
class Clients final : public Sockets {
 public:
  /// Null for a server that is frozen.
  using ServerAt = std::function<ConnectionHandler*(std::size_t index)>;

  Clients(Run& run, Auditor& auditor, std::size_t servers, ServerAt server_at);

  /// Lets one of them do one thing.
  void step();
  /// The server has died, and its connections with it.
  void lose_server(std::size_t index);
  /// Call it at the start of a calm's second half, and `check_at_rest` at its end.
  void ask_for_signs_of_life();
  void check_at_rest();

  void send(ConnectionId to, std::string_view text, Pace pace) override;
  void report_when_drained(ConnectionId connection) override;
  void resume(ConnectionId connection) override;
  void expel(ConnectionId connection, std::string_view reason) override;
  void ask_to_reconnect(ConnectionId connection) override;

 private:
  Client* find(ConnectionId connection);
  void connect(Client& client);

  Run& run_;
  Auditor& auditor_;
  std::size_t servers_;
  ServerAt server_at_;
  std::vector<std::unique_ptr<Client>> clients_;
  std::uint64_t last_id_ = 0;
};

/// What players have lately opened, which others then find.
struct Rumours {
  std::vector<std::string> tables;
  std::string tournament;
};

std::unique_ptr<Client> make_player(Run& run, Auditor& auditor, std::shared_ptr<Rumours> rumours);
std::unique_ptr<Client> make_operator(Run& run, Auditor& auditor);

}  // namespace dicehall::simulation
