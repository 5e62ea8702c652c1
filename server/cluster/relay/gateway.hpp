#pragma once

#include <set>
#include <unordered_map>

#include "server/cluster/relay/member_hall.hpp"
#include "server/cluster/relay/route.hpp"
#include "server/cluster/relay/subscriptions.hpp"
#include "server/cluster/relay/tunnel.hpp"
#include "server/hall/limits/limiter.hpp"

namespace dicehall::cluster {

/// Hears which node is at the end of a route; nothing if none can now.
using Located = std::function<void(std::optional<NodeId>)>;

/// Takes each request of this node's connections to the node that must serve it, and keeps them
/// hearing their tables wherever those go.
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
  /// Ends the tunnels that have been silent since `silent_since`, keeps the others alive, and seeks
  /// the tables that connections have lost.
  void beat(Moment silent_since);
  /// Ends the tunnels to all but these, and to itself.
  void keep_only(const std::set<NodeId>& nodes);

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
    std::optional<NodeId> queued_at;
    Subscriptions subscriptions;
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
  /// False if the message is not for the client.
  bool note_facts(Client& client, NodeId from, const Frame& message);
  bool note_resubscription(Client& client, const Facts& facts);
  void seek_lost_tables(Client& client);
  void resubscribe(Client& client, TableId table, std::optional<NodeId> owner);

  Surroundings around_;
  Moment now_;
  std::unordered_map<ConnectionId, Client> clients_;
  std::set<ConnectionId> unsettled_;  ///< Those that may have lost a table, or their own hall.
  std::map<NodeId, Tunnel> tunnels_;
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
