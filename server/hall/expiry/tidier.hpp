#pragma once

#include "server/hall/rooms/rooms.hpp"

namespace dicehall {

/// Has the store tidy itself: as snapshots give it cause, and else once a minute.
class Tidier {
 public:
  Tidier(const Time& now, Outbox& outbox, const Rooms& rooms)
      : now_(now), outbox_(outbox), rooms_(rooms) {}

  std::optional<Time> next_due() const {
    constexpr std::size_t snapshots_between = 64;
    if (!tidying_.is_empty()) return {};
    if (rooms_.snapshots() - snapshots_seen_ >= snapshots_between) return now_;
    // Only a commit shows that room has been made.
    const bool is_short = outbox_.room_left() != RoomLeft::enough;
    return is_short ? std::min(next_, last_ + std::chrono::seconds(1)) : next_;
  }

  void tick() {
    if (next_due().value_or(Time::max()) <= now_) tidying_.add(tidy());
  }

 private:
  Async<> tidy() {
    snapshots_seen_ = rooms_.snapshots();
    last_ = now_;
    next_ = now_ + std::chrono::minutes(1);
    try {
      const bool is_more_left = co_await outbox_.maintain(&Maintenance::tidy);
      if (is_more_left) next_ = now_ + std::chrono::milliseconds(2);
    } catch (const Refusal& failure) {
      // It has been logged, and what is damaged is passed over next time.
      if (failure.code() == ErrorCode::damaged) next_ = now_ + std::chrono::seconds(1);
    }
  }

  const Time& now_;
  Outbox& outbox_;
  const Rooms& rooms_;
  std::size_t snapshots_seen_ = 0;
  Time last_;
  Time next_;
  AsyncGroup tidying_;
};

}  // namespace dicehall
