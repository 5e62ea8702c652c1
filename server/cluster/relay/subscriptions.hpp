#pragma once

#include <map>

#include "server/cluster/relay/packet.hpp"

namespace dicehall::cluster {

/// The tables that one connection hears, where from, and how far it has got in each.
class Subscriptions {
 public:
  struct Subscription {
    enum class State : std::uint8_t {
      live,
      lost,
      locating,  ///< Its owner is being looked up.
      asking,    ///< `node` has been asked for what followed `seq`.
    };

    NodeId node{};
    Seq seq = 0;
    bool over = false;
    bool passive = false;
    std::int64_t lines_said = 0;
    State state = State::live;
  };

  Subscription* find(TableId table);
  /// Forgets the finished tables, as a hall does when a connection comes to another.
  void begin(TableId table, const Subscription& subscription);
  void end(TableId table) { subscriptions_.erase(table); }

  /// Whether to pass an update on. One that would leave a gap is held back, and the subscription
  /// lost.
  bool admit(const Facts& update, Pace pace);
  /// Whether to pass a line of chat on.
  bool admit_chat(const Facts& line, Pace pace);
  /// Loses those that depend on a node.
  void lose(NodeId node);
  /// Those that are lost, which are now `locating`.
  std::vector<TableId> take_lost();

 private:
  std::map<TableId, Subscription> subscriptions_;
};

}  // namespace dicehall::cluster
