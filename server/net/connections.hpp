#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "server/hall/interface/connection_handler.hpp"
#include "server/net/connection.hpp"
#include "server/net/settings.hpp"

namespace dicehall {

/// Every open connection, counted and timed, and the hall's way of reaching them.
class Connections final : public Sockets {
 public:
  Connections(const NetSettings& settings, std::function<void(ConnectionId)> on_drained)
      : settings_(settings), on_drained_(std::move(on_drained)) {}

  enum class Port : std::uint8_t { main, operators };
  enum class Admission : std::uint8_t { admitted, too_many_from_address, too_many_in_all };

  /// A connection that is not admitted stays only long enough to be told so.
  std::shared_ptr<Connection> add(Socket socket, Port port);
  /// Call it for each request, with the X-Forwarded-For that it holds.
  Admission admit(Connection& connection, std::string_view forwarded_for);
  /// Until that request comes, the connection gives way to any newcomer who needs its place.
  void await_next_request(Connection& connection);
  /// Its first byte has come, and the rest must follow soon.
  void begin_request(Connection& connection);
  /// Ends a connection that is between two requests. False if there is none.
  bool release_an_idle_one();
  void remove(Connection& connection);
  std::size_t size() const { return entries_.size(); }
  std::size_t unsent_bytes() const;

  void send(ConnectionId to, std::string_view text, Pace pace) override;
  void report_when_drained(ConnectionId connection) override;
  void resume(ConnectionId connection) override;
  void expel(ConnectionId connection, std::string_view reason) override;
  void ask_to_reconnect(ConnectionId connection) override;
  /// Writes what `send` has queued, but for what is unhurried.
  void flush();
  /// Writes a small share of that.
  void flush_some_unhurried();
  bool has_unhurried() const { return !unhurried_.empty(); }

  /// Pings the silent and drops the late. One pass over all is cheaper than a timer for each.
  void enforce_deadlines(const ConnectionHandler& handler);
  void close_all(CloseCode code, std::string_view reason);

 private:
  struct Entry {
    std::shared_ptr<Connection> connection;
    Admission admission = Admission::admitted;
    std::optional<IpAddress> proxy;  ///< The peer, if it is a trusted proxy.
    bool counted_in_all = false;
    bool counted_by_address = false;
    bool is_silent_since_answer = false;
    Greeting greeting = Greeting::none;
  };

  void limit_output_by_address();
  void count_by_address(Entry& entry);
  void uncount_by_address(Entry& entry);
  /// Ends the connection and frees its place at once. The entry stays until `remove`.
  void release(Entry& entry);
  Connection* find(ConnectionId id);

  const NetSettings& settings_;
  std::function<void(ConnectionId)> on_drained_;
  boost::unordered_flat_map<ConnectionId, Entry> entries_;
  std::unordered_map<std::string, std::size_t> admitted_by_address_;
  std::size_t admitted_ = 0;
  std::set<std::pair<Address, ConnectionId>> idle_;  ///< Those between two HTTP requests.
  std::vector<ConnectionId> unflushed_;
  std::deque<ConnectionId> unhurried_;
  std::uint64_t last_id_ = 0;
  bool warned_of_proxy_ = false;
};

}  // namespace dicehall
