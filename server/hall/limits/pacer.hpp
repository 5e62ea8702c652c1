#pragma once

#include <array>
#include <map>
#include <unordered_map>

#include "server/hall/async/async.hpp"
#include "server/hall/async/signal.hpp"
#include "server/hall/interface/ip_address.hpp"
#include "server/hall/interface/settings.hpp"

namespace dicehall {

/// Slows each address down to so many bytes of work a second. Nothing is refused: work that comes
/// too fast is given a later time, in the order in which it came.
class Pacer {
 public:
  /// Each has its own account, so that no other kind of work holds up a move.
  enum class Lane : std::uint8_t {
    actions,
    requests,   ///< All the others.
    downloads,  ///< Stored updates.
    house,      ///< The moves of bots and clocks, where a player is waiting for them.
    house_alone,
  };

  /// What a request costs before it has said anything, and an update whose size is not known yet.
  static constexpr std::size_t usual_bytes = 600;

  explicit Pacer(const Environment& environment);

  /// Puts work on the account, and gives the time at which it may begin.
  Time book(Lane lane, const Address& address, std::size_t bytes);
  /// Books it and waits for that time.
  Async<> wait(Lane lane, const Address& address, std::size_t bytes);

  std::optional<Time> next_due() const;
  void tick();
  void forget_the_idle();

 private:
  using Moment = std::chrono::sys_time<std::chrono::microseconds>;

  struct Accounts {
    std::size_t bytes_per_second = 0;
    /// When all that each address has booked will have been paid for.
    std::unordered_map<Address, Moment> paid_until;
  };

  const Time& now_;
  std::array<Accounts, 5> lanes_;
  std::multimap<Time, Signal> waiting_;
};

}  // namespace dicehall
