#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "server/cluster/relay/member_hall.hpp"
#include "server/cluster/relay/route.hpp"
#include "server/cluster/relay/tunnel.hpp"
#include "server/hall/limits/limiter.hpp"

namespace dicehall::cluster {

/// Hears which node is at the end of a route; nothing if none can now.
using Located = std::function<void(std::optional<NodeId>)>;

/// Takes each request of this node's connections to the node that must serve it, and brings back
/// what they are told. One that has been cut off from a table is asked to connect again, and then
/// resumes as after any other break.
class Gateway final : public ConnectionHandler {
 public:
  struct Surroundings {
    PacketSink& sink;
    Sockets& clients;
    const HallSettings& settings;
    /// It answers later, never from within the call.
    std::function<void(Route, Located)> locate;
    MemberHall& hall;
  };

  explicit Gateway(Surroundings surroundings) : around_(std::move(surroundings)) {}

  void set_time(Moment now) { now_ = now; }

  void connect(ConnectionId connection, ClientInfo info) override;
  [[nodiscard]] bool receive(ConnectionId connection, std::string_view text) override;
  void drained(ConnectionId connection) override;
  void disconnect(ConnectionId connection) override;
  Greeting greeting_of(ConnectionId connection) const override;

  void receive(const Packet& packet);
  void flush();
  /// Ends the tunnels that have been silent since `silent_since`, and keeps the others alive.
  void beat(Moment silent_since);
  /// Ends the tunnels to all but these, and to itself.
  void keep_only(const std::set<NodeId>& nodes);

  /// Off the bus, a balancer may not let them back in, so those who can still play at this node's
  /// tables are left to do that.
  void ask_the_cut_off_to_reconnect(bool is_on_the_bus);
  void ask_all_to_reconnect();
  void add_to(Counts& counts) const;

 private:
  struct Sent {
    NodeId node{};
    RequestId id;
    bool overlaps = false;
    std::size_t bytes = 0;
  };

  struct Client {
    ConnectionId id{};
    ClientInfo info;
    LeakyBucket requests;
    /// The next request, while it waits for its turn or for its node. Reading stops meanwhile.
    std::optional<RoutedRequest> held;
    std::optional<Refusal> refusal;  ///< Of `held`, when its turn comes.
    bool is_waiting = false;         ///< To be read, or for its node to be found.
    std::vector<Sent> unanswered;
    std::vector<NodeId> hosts;  ///< Those that it is connected to.
    std::vector<NodeId> awaiting_drain;
    std::map<TableId, NodeId> heard;  ///< The tables that it hears, and where from.
    std::optional<NodeId> queued_at;  ///< Where it last asked about the queue.
    /// The hosts that it has been cut off from. It could not tell what it has missed of theirs, so
    /// they serve it no more.
    std::set<NodeId> lost;

    /// Whether that host would tell it things unasked.
    bool listens_to(NodeId host, NodeId own) const;
  };

  Client* find(ConnectionId connection);
  Tunnel& tunnel_to(NodeId node);
  /// Connects the client to that host, unless it is already.
  Tunnel& connect_to(Client& client, NodeId node);
  void end_tunnel(NodeId node);

  void read_held(Client& client) const;
  Async<> read_in_turn(Client& asker);
  Async<> locate_in_turn(Client& asker);
  void try_to_send(Client& client);
  void send_held(Client& client, std::optional<NodeId> node);
  /// Lets the client's requests move on after something has ended their wait.
  void proceed(Client& client);
  void refuse(const Client& client, RequestId id, const Refusal& refusal);

  void handle(Client& client, NodeId from, const Frame& frame);

  Surroundings around_;
  Moment now_;
  std::unordered_map<ConnectionId, Client> clients_;
  std::set<ConnectionId> cut_off_;  ///< Those that have yet to be asked to reconnect.
  std::map<NodeId, Tunnel> tunnels_;
  /// Not heard from since a tunnel timed out. A request for one is refused at once, since it would
  /// hold up those behind it.
  std::set<NodeId> silent_;
  std::uint64_t tunnels_opened_ = 0;
  Counts counts_;
  AsyncGroup at_the_gate_;
};

/// For a request whose node cannot be reached, or has not answered.
inline Refusal out_of_reach() {
  return {ErrorCode::unavailable, "part of the server is out of reach just now; try again",
          Duration(250)};
}

}  // namespace dicehall::cluster
