#pragma once

#include <list>
#include <map>
#include <unordered_map>

#include "server/cluster/relay/member_hall.hpp"
#include "server/cluster/relay/tunnel.hpp"

namespace dicehall::cluster {

/// Brings the connections of every gateway, its own node's too, to this node's hall.
class Host final : public Transport {
 public:
  Host(PacketSink& sink, MemberHall& hall) : sink_(sink), hall_(hall) {}

  void receive(const Packet& packet, Moment now);
  /// Goes on with the clients that the hall has resumed.
  /// False if there were none.
  bool serve_waiting();
  void flush();
  /// Ends the tunnels that have been silent since `silent_since`, and keeps the others alive.
  void beat(Moment silent_since);

  /// While it is closed it has no clients, and cuts every tunnel.
  void set_open(bool open);

  void send(ConnectionId to, std::string_view text, Pace pace) override;
  void report_when_drained(ConnectionId connection) override;
  void resume(ConnectionId connection) override { resumed_.push_back(connection); }
  void expel(ConnectionId connection, std::string_view reason) override;
  void answered(ConnectionId connection, RequestId re) override;
  void signed_in(ConnectionId connection, const SignIn& player) override;
  void hears(ConnectionId connection, TableId table, bool does) override;

 private:
  /// The far end of a tunnel.
  struct RemoteGateway {
    Tunnel tunnel;
    /// From the gateway's ids to the hall's.
    std::unordered_map<ConnectionId, ConnectionId> clients;
  };

  struct Client {
    RemoteGateway* gateway = nullptr;
    ConnectionId at_gateway{};
    bool paused = false;
    std::list<std::string> waiting;  ///< Requests. The gateway bounds how many.
  };

  /// False if the frame makes no sense.
  [[nodiscard]] bool handle(RemoteGateway& gateway, const Frame& frame);
  void tell_gateway(ConnectionId client, Frame frame);
  void end_tunnel(NodeId node);

  PacketSink& sink_;
  MemberHall& hall_;
  bool open_ = true;
  std::map<NodeId, RemoteGateway> gateways_;
  std::unordered_map<ConnectionId, Client> clients_;
  std::vector<ConnectionId> resumed_;
  std::uint64_t last_id_ = 0;
};

}  // namespace dicehall::cluster
