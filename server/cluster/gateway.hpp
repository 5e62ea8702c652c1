#pragma once

#include <set>
#include <unordered_map>

#include "server/cluster/hearings.hpp"
#include "server/cluster/parcel.hpp"
#include "server/cluster/tunnel.hpp"
#include "server/hall/hall.hpp"

namespace dicehall::cluster {

/// Hears which node is to serve a subject; nothing if none can now.
using Located = std::function<void(std::optional<NodeId>)>;

/// Takes each request of this node's connections to the node that must serve it, and keeps them
/// hearing their tables wherever those go.
class Gateway final : public Reception {
 public:
  struct Surroundings {
    Post& post;
    Transport& clients;
    const HallSettings& settings;
    /// It answers later, never from within the call.
    std::function<void(Subject, Located)> locate;
    std::function<Hall&()> hall;
  };

  explicit Gateway(Surroundings surroundings) : around_(std::move(surroundings)) {}

  void set_time(Moment now) { now_ = now; }

  void connect(ConnectionId connection, Caller caller) override;
  [[nodiscard]] bool receive(ConnectionId connection, std::string_view text) override;
  void drained(ConnectionId connection) override;
  void disconnect(ConnectionId connection) override;
  bool has_said_hello(ConnectionId connection) const override;

  void receive(const Envelope& envelope);
  void flush();
  /// Ends the tunnels that have been silent since `silent_since`, keeps the others alive, and seeks
  /// the tables that connections have lost.
  void beat(Moment silent_since);
  /// Ends the tunnels to all but these, and to itself.
  void keep_only(const std::set<NodeId>& nodes);

  void add_to(Census& census) const;

 private:
  struct Sent {
    NodeId node{};
    RequestId id;
    bool overlaps = false;
  };

  struct Client {
    ConnectionId id{};
    Caller caller;
    Allowance requests;
    /// The next request, while it waits for earlier ones or for its node. Reading stops meanwhile.
    std::optional<Parcel> held;
    std::optional<Refusal> refusal;  ///< Of `held`, when its turn comes.
    bool locating = false;
    std::vector<Sent> unanswered;
    /// The table that the latest request named, and its `since`.
    TableId entering;
    std::optional<Seq> since;
    std::vector<NodeId> hosts;  ///< Where it is a guest.
    std::vector<NodeId> awaiting_drain;
    std::optional<NodeId> queued_at;
    Hearings hearings;
  };

  Client* find(ConnectionId connection);
  Tunnel& tunnel_to(NodeId node);
  /// Makes the client a guest there, unless it is one.
  Tunnel& visit(Client& client, NodeId node);
  void end_tunnel(NodeId node);

  void try_to_send(Client& client);
  void send_held(Client& client, std::optional<NodeId> node);
  /// Lets the client's requests move on after something has ended their wait.
  void proceed(Client& client);
  void refuse(const Client& client, RequestId id, const Refusal& refusal);

  void handle(Client& client, NodeId from, const Frame& frame);
  /// False if the message is not for the client.
  bool overhear(Client& client, NodeId from, std::string_view text);
  void seek_lost_tables(Client& client);
  void ask_for_the_rest(Client& client, TableId table, std::optional<NodeId> owner);
  bool take_answer_to_seeking(Client& client, const JsonValue& answer);

  Surroundings around_;
  Moment now_;
  std::unordered_map<ConnectionId, Client> clients_;
  std::set<ConnectionId> unsettled_;  ///< Those that may have lost a table, or their own hall.
  std::map<NodeId, Tunnel> tunnels_;
  std::uint64_t tunnels_opened_ = 0;
  Census counts_;
};

/// For a request whose node cannot be reached, or has not answered.
inline Refusal out_of_reach() {
  return {ErrorCode::unavailable, "part of the server is out of reach just now; try again",
          Duration(250)};
}

}  // namespace dicehall::cluster
