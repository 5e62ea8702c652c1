#pragma once

#include <cstdint>
#include <string>

#include "server/hall/async/async.hpp"
#include "server/store/types.hpp"

namespace dicehall {

struct Room;

/// News about players, whatever tables they are at.
struct Broadcast {
  enum class Kind : std::uint8_t {
    message,  ///< `text`, for each connection of `player`.
    notice,   ///< `text`, for everyone.
    orders_changed,
    erasure,              ///< `player` is being deleted, and must leave every table.
    seated,               ///< `text`, for each connection that follows `player`.
    renamed,              ///< `player` is now called `text`.
    signed_out,           ///< `player` has no token left but the one whose hash is `text`.
    dropped_out,          ///< `player` is out of the tournament whose game is at the table `text`.
    called_off,           ///< So is the tournament whose game is at the table `text`.
    renamed_by_operator,  ///< Follows `renamed`: the tables take the new name too.
  };

  Kind kind{};
  PlayerId player;
  std::string text;
};

/// All that a hall knows of the others on its store. As it stands here, there are none.
class Peers {
 public:
  virtual ~Peers() = default;

  /// The room's entry in the lobby has changed.
  virtual void share_listing(const Room& /*room*/) {}
  virtual void share(const Broadcast& /*broadcast*/) {}
  /// Their entries in the lobby.
  virtual Async<Listings> listings(ListingQuery /*query*/) { co_return Listings(); }

  static Peers& none() {
    static Peers nobody;
    return nobody;
  }
};

}  // namespace dicehall
