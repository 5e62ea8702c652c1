#pragma once

#include <optional>

#include "server/hall/interface/tab.hpp"
#include "server/hall/interface/transport.hpp"

namespace dicehall {

/// A connection that hears a table.
struct Subscriber {
  ConnectionId connection{};
  PlayerId player;
  bool live = true;      ///< False while it catches up from the store.
  bool passive = false;  ///< Its player only keeps an eye on the table, and is not there.
  /// It came to play. One that came to watch may be a screen that everyone sees.
  bool sees_cup = false;
};

/// Does for one room's Activity what nobody asks for. A table has a Croupier, and a tournament a
/// Director. Rooms tells it what happens, and asks afterwards when it is `due`.
class Steward {
 public:
  struct Newcomer {
    Subscriber subscriber;
    Address address;
    bool was_present = false;  ///< Its player, on this connection or another.
    bool was_anyone_there = false;
  };

  /// When the activity is closed, unless something happens first.
  struct Closing {
    Time at;
    Duration after{};  ///< The standstill that it is allowed.
  };

  virtual ~Steward() = default;

  /// The activity is new.
  virtual void note_opening() = 0;
  /// It has come from the store, after a restart or a takeover.
  virtual void note_adoption() {}
  /// It has made an update or, if it is a tournament, one of its games has ended.
  virtual void note_change() = 0;
  /// That update may have changed the seats. `except` learns of it from the answer to its request.
  virtual void note_seating(std::optional<ConnectionId> /*except*/) {}
  virtual void note_arrival(const Newcomer& newcomer) = 0;
  virtual void note_departure(const Subscriber& /*gone*/) {}
  virtual void note_dormancy() {}
  /// The server has kept the players from playing.
  virtual void note_outage(Duration /*length*/) {}

  /// False if they have no place there. `except` learns of it from the answer to its request.
  virtual bool give_up_place(const PlayerId& /*player*/, std::optional<ConnectionId> /*except*/) {
    return false;
  }
  /// Takes out a player who is being deleted.
  virtual void remove_player(const PlayerId& player) = 0;

  // Only while the activity is unfinished.

  virtual Time due() const = 0;
  /// Does whatever is due, if anything.
  virtual void wake() = 0;
  /// Who pays for that.
  virtual Tab tab() const = 0;
  /// Nothing if it is not closed for standing still.
  virtual std::optional<Closing> closing() const = 0;
};

}  // namespace dicehall
