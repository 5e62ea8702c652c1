#pragma once

#include <map>

#include "server/cluster/envelope.hpp"

namespace dicehall::cluster {

/// The tables that one connection hears, where from, and how far it has got in each.
class Hearings {
 public:
  struct Hearing {
    enum class State : std::uint8_t {
      live,
      lost,
      locating,  ///< Its owner is being looked up.
      asking,    ///< `node` has been asked for what followed `seq`.
    };

    NodeId node{};
    Seq seq = 0;
    bool over = false;
    State state = State::live;
  };

  Hearing* find(TableId table);
  /// Forgets the finished tables, as a hall does when a connection comes to another.
  void begin(TableId table, const Hearing& hearing);
  void end(TableId table) { hearings_.erase(table); }

  /// Whether to pass an update on. One that would leave a gap is held back, and the hearing lost.
  bool admit(std::string_view update, Pace pace);
  /// Loses those that depend on a node.
  void lose(NodeId node);
  /// Those that are lost, which are now `locating`.
  std::vector<TableId> take_lost();

 private:
  std::map<TableId, Hearing> hearings_;
};

bool is_update(std::string_view message);

}  // namespace dicehall::cluster
