#pragma once

#include <list>
#include <map>
#include <unordered_map>

#include "server/cluster/tunnel.hpp"
#include "server/hall/hall.hpp"

namespace dicehall::cluster {

/// Brings the connections of every gateway, its own node's too, to this node's hall as guests.
class Host final : public Transport {
 public:
  Host(Post& post, std::function<Hall&()> hall) : post_(post), hall_(std::move(hall)) {}

  void receive(const Envelope& envelope, Moment now);
  /// Goes on with the guests that the hall has resumed.
  void serve_waiting();
  void flush();
  /// Ends the tunnels that have been silent since `silent_since`, and keeps the others alive.
  void beat(Moment silent_since);

  /// While it is closed it has no guests, and cuts every tunnel.
  void set_open(bool open);

  void send(ConnectionId to, std::string_view text, Pace pace) override;
  void report_when_drained(ConnectionId connection) override;
  void resume(ConnectionId connection) override { resumed_.push_back(connection); }
  void expel(ConnectionId connection, std::string_view reason) override;
  void answered(ConnectionId connection, RequestId re) override;
  void share(const Bulletin& bulletin) override { post_.share(bulletin); }

 private:
  struct Peer {
    Tunnel tunnel;
    std::unordered_map<ConnectionId, ConnectionId>
        guests;  ///< From the gateway's ids to the hall's.
  };

  struct Guest {
    Peer* peer = nullptr;
    ConnectionId at_gateway{};
    Address address;
    bool paused = false;
    std::list<std::string> waiting;  ///< The gateway bounds how many.
  };

  void handle(Peer& peer, const Frame& frame);
  void tell_gateway(ConnectionId guest, Frame frame);
  void end_tunnel(NodeId node);

  Post& post_;
  std::function<Hall&()> hall_;
  bool open_ = true;
  std::map<NodeId, Peer> peers_;
  std::unordered_map<ConnectionId, Guest> guests_;
  std::vector<ConnectionId> resumed_;
  std::uint64_t last_id_ = 0;
};

}  // namespace dicehall::cluster
