#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "server/hall/interface/ip_address.hpp"
#include "server/hall/interface/transport.hpp"
#include "server/net/asio.hpp"

namespace dicehall {

enum class CloseCode : std::uint16_t {
  going_away = 1001,
  not_text = 1003,
  policy = 1008,
  restart = 1012
};

/// An accepted socket and its unsent output.
///
/// Beast reads the WebSocket, but outgoing frames are put together here, in one buffer, so that
/// one system call writes all that a connection has waiting.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  enum class Stage : std::uint8_t { http, websocket, closing };

  Connection(ConnectionId id, Socket socket, Address address, std::size_t max_output_bytes);

  ConnectionId id() const { return id_; }
  Socket& socket() { return socket_; }
  const Address& address() const { return address_; }
  void set_address(Address address) { address_ = std::move(address); }
  Stage stage() const { return stage_; }
  Steady::time_point stage_began() const { return stage_began_; }
  /// Starts the deadline for a request afresh.
  void restart_deadline() {
    if (stage_ == Stage::http) enter(Stage::http);
  }
  void begin_websocket() {
    if (stage_ == Stage::http) enter(Stage::websocket);
  }

  /// Adds a message to the output. False if it can go with an earlier one that awaits a `flush`.
  bool queue(std::string_view text, Pace pace);
  /// Waits for the one message that is queued for a connection without a WebSocket.
  Task<std::string> http_answer();
  bool awaits_http_answer() const { return awaits_http_answer_; }
  /// Writes what the socket will take now, and the rest when it can. Closes past the limit.
  void flush();
  /// Sends what Beast wrote: its handshake, or a whole control frame.
  void send_raw(std::string_view bytes);
  /// Calls `done`, never from within this call, once the output is written or the socket closed.
  void when_drained(std::function<void()> done);

  Steady::time_point last_active() const { return last_active_; }
  void note_activity();
  /// Sends one ping for each silence.
  void ping();

  /// Begins the closing handshake. Nothing more is sent after it.
  void close(CloseCode code, std::string_view reason);
  /// Closes the socket at once, which ends whatever waits on it.
  void abort();

  std::size_t unsent_bytes() const { return output_.size() + unsent_http_bytes_; }
  void set_unsent_http_bytes(std::size_t bytes) { unsent_http_bytes_ = bytes; }

  /// Suspends the connection's coroutine until `resume` or a close.
  Task<> pause();
  void resume() { resumed_.cancel(); }

 private:
  enum class Opcode : std::uint8_t { text = 0x1, close = 0x8, ping = 0x9 };

  void enter(Stage stage);
  void append_frame(Opcode opcode, std::string_view payload);
  bool is_over_the_limit() const;
  void write_some();
  void report_drained();

  ConnectionId id_;
  Socket socket_;
  Address address_;
  Timer resumed_;
  Stage stage_ = Stage::http;
  Steady::time_point stage_began_ = Steady::now();
  Steady::time_point last_active_ = stage_began_;
  bool pinged_ = false;

  bool awaits_http_answer_ = false;
  std::string http_answer_;
  std::string output_;
  std::size_t unsent_http_bytes_ = 0;
  std::size_t max_output_bytes_;
  std::size_t catch_up_bytes_ = 0;
  bool awaiting_writable_ = false;
  std::vector<std::function<void()>> on_drained_;
};

}  // namespace dicehall
