#pragma once

#include <array>
#include <map>
#include <unordered_map>

#include "server/hall/async/async.hpp"
#include "server/hall/async/signal.hpp"
#include "server/hall/interface/ip_address.hpp"
#include "server/hall/interface/settings.hpp"
#include "server/hall/interface/transport.hpp"

namespace dicehall {

/// Slows each address down to so many bytes of work a second. Nothing is refused: work that comes
/// too fast waits. An address's connections get equal shares of it, so one that has asked for
/// little goes first.
class Pacer {
 public:
  /// Each has its own account, so that no other kind of work holds up a move.
  enum class Lane : std::uint8_t {
    actions,
    requests,   ///< All the others.
    downloads,  ///< Stored updates.
    house,      ///< The moves of bots and clocks, where a player is waiting for them.
    house_alone,
    passwords,  ///< In tries, from an address that has made too many.
  };

  /// What a request costs before it has said anything, and an update whose size is not known yet.
  static constexpr std::size_t usual_bytes = 600;

  explicit Pacer(const Environment& environment);

  // All that comes without an `asker`, as over HTTP, counts as one connection.

  /// Puts work on the account without waiting, and gives the time when what came before is paid.
  Time book(Lane lane, const Address& address, std::size_t bytes, ConnectionId asker = {});
  /// Waits until it is this work's turn and the account can pay for it.
  Async<> wait(Lane lane, const Address& address, std::size_t bytes, ConnectionId asker = {});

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

  struct Waiter {
    std::size_t bytes = 0;
    Signal turn;
  };

  /// Those who wait for one account, by fair queueing.
  struct Line {
    /// Adds to what the connection has asked for, and gives the sum, which is its place.
    std::size_t ask(ConnectionId asker, std::size_t bytes);

    /// The bytes that a connection would have had by now, had it always been waiting.
    std::size_t share = 0;
    std::unordered_map<ConnectionId, std::size_t> asked;
    std::multimap<std::size_t, Waiter> waiting;
  };

  using Key = std::pair<Lane, Address>;

  std::size_t rate_of(Lane lane) const;
  /// What `paid_until` will be once that is spent.
  Moment after_paying(const Key& key, std::size_t bytes) const;
  void spend(const Key& key, std::size_t bytes);

  const Time& now_;
  std::array<Accounts, 6> lanes_;
  std::map<Key, Line> lines_;
  /// When each who waits goes ahead, paid for or not.
  std::multimap<Time, Signal> deadlines_;
};

}  // namespace dicehall
