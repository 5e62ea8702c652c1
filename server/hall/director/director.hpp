#pragma once

#include <map>
#include <set>

#include "server/hall/broadcast/broadcaster.hpp"

namespace dicehall {

/// Runs this hall's tournaments: opens each game when its players are free, and scores it when it
/// has ended. It remembers nothing that matters, so it goes on after a crash or a takeover.
///
/// A game is opened in the commit that tells its tournament so. Its result is read from the store,
/// since after a takeover another hall may have the table.
class Director {
 public:
  Director(const Environment& environment, Gate& gate, Reader& reader, Rooms& rooms,
           Broadcaster& broadcaster)
      : environment_(environment),
        gate_(gate),
        reader_(reader),
        rooms_(rooms),
        broadcaster_(broadcaster) {}

  /// For `Rooms` to call, with a tournament or with one of its games.
  void note(const Room& room);

  std::optional<Time> next_due() const;
  void tick();

 private:
  /// The room of a tournament that is being played in this hall. It is good until the next wait.
  Room* playing(TableId tournament);
  bool is_live_here(TableId table);
  void look_again(TableId tournament, Time when);
  Async<> attend(TableId tournament);
  Async<> score_finished_games(TableId tournament);
  Async<> open_games(TableId tournament);
  bool may_open_a_game(const Room& room) const;
  void open_game(Room& room, std::size_t match, TableId table);
  void tell_games_under_way(const Room& room);

  const Environment& environment_;
  Gate& gate_;
  Reader& reader_;
  Rooms& rooms_;
  Broadcaster& broadcaster_;
  std::set<std::pair<Time, TableId>> alarms_;  ///< At most one for a tournament.
  std::map<TableId, Time> due_;                ///< The same, by tournament.
  std::set<TableId> in_hand_;
  AsyncGroup attending_;
};

}  // namespace dicehall
