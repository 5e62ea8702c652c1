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
    seated,   ///< `text`, for each connection that follows `player`.
    orders_changed,
    erasure,              ///< `player` is being deleted, and must leave every table.
    renamed,              ///< `player` is now called `text`.
    signed_out,           ///< `player` has no token left but the one whose hash is `text`.
    dropped_out,          ///< `player` is out of the tournament whose game is at the table `text`.
    called_off,           ///< So is the tournament whose game is at the table `text`.
    renamed_by_operator,  ///< Like `renamed`, and the tables take the new name too.
  };

  /// Whether it only tells clients what their next `welcome` would.
  bool may_be_lost() const { return kind == Kind::message || kind == Kind::seated; }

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
  /// Waits until they have all acted on every `erasure` that has been shared.
  virtual Async<> until_erasures_are_heard() { co_return; }
  /// Their entries in the lobby.
  virtual Async<Listings> listings(ListingQuery /*query*/) { co_return Listings(); }

  static Peers& none() {
    static Peers nobody;
    return nobody;
  }
};

}  // namespace dicehall
