#pragma once

#include "server/hall/matchmaking/matchmaker.hpp"
#include "server/hall/rooms/rooms.hpp"
#include "server/hall/sessions/sessions.hpp"
#include "server/hall/table/setup.hpp"

namespace dicehall {

/// The queue for an opponent. It opens a table for each match that its Matchmaker makes.
class MatchQueue {
 public:
  MatchQueue(const Environment& environment, Gate& gate, Outbox& outbox, Rooms& rooms,
             Sessions& sessions)
      : environment_(environment),
        gate_(gate),
        outbox_(outbox),
        rooms_(rooms),
        sessions_(sessions) {}

  void add(Matchmaker::Seeker seeker);
  void remove(ConnectionId connection) { matchmaker_.remove(connection); }
  std::size_t size() const { return matchmaker_.size(); }

  std::optional<Time> next_due() const;
  void tick();

 private:
  void enqueue(Matchmaker::Seeker seeker);
  void make_matches();
  TableSetup plan_table(const Matchmaker::Match& match) const;
  Async<> open_table(Matchmaker::Match match);
  Async<bool> is_free(TableId id);
  void tell_of_match(const Matchmaker::Seeker& seeker, Room& room);

  const Environment& environment_;
  Gate& gate_;
  Outbox& outbox_;
  Rooms& rooms_;
  Sessions& sessions_;
  Matchmaker matchmaker_;
  Time next_matching_;
  AsyncGroup openings_;
};

}  // namespace dicehall
