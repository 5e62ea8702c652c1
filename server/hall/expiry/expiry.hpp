#pragma once

#include "server/hall/rooms/rooms.hpp"
#include "server/hall/sessions/sessions.hpp"

namespace dicehall {

/// Keeps the record of service, and deletes what is old by it.
class Expiry {
 public:
  Expiry(Environment& environment, Outbox& outbox, Rooms& rooms, Sessions& sessions)
      : environment_(environment), outbox_(outbox), rooms_(rooms), sessions_(sessions) {}

  /// Call it first.
  void begin_service(const std::vector<Service>& earlier);
  std::optional<Time> next_due() const;
  void tick();

 private:
  Async<> sweep();
  Async<> note_service();
  /// So that nobody who is connected or has a table expires.
  Async<> note_players_seen();
  Async<> note_seen(std::vector<PlayerId> players);
  Async<> expire_some();
  void go_on_from(Time stamp);

  Environment& environment_;
  Outbox& outbox_;
  Rooms& rooms_;
  Sessions& sessions_;
  Time next_sweep_;
  Time next_noting_of_players_;
  Expired unreported_;
  AsyncGroup sweeping_;
};

}  // namespace dicehall
