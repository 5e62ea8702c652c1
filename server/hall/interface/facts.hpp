#pragma once

#include <cstdint>
#include <memory>

#include "server/store/types.hpp"

namespace dicehall {

/// A player, as one connection has signed in.
struct SignIn : Player {
  Bytes32 token_hash{};
  bool follows = false;  ///< It has asked `mine`, and so is told of each new table of theirs.
};

/// What a message means for its connection. It goes beside the text, so that nothing on the way to
/// the socket has to look into that.
struct Facts {
  enum class Kind : std::uint8_t {
    none,
    welcome,  ///< It is now signed in as `player`.
    queued,
    unqueued,
    joined,            ///< It will get the updates of `table` after `seq`.
    matched,           ///< The same, and it has left the queue.
    joined_passively,  ///< Like `joined`, and the connection does not count as being there.
    update,
    chat,  ///< The line whose number is `lines_said`.
    left,  ///< It no longer hears `table`.
    // How a resubscription to `table` has come out.
    resubscribed,
    resubscribe_later,
    table_gone,
  };

  Kind kind = Kind::none;
  bool over = false;  ///< Whether the table ends at `seq`.
  TableId table;
  Seq seq = 0;
  std::int64_t lines_said = 0;
  std::shared_ptr<const SignIn> player;

  bool operator==(const Facts&) const = default;
};

}  // namespace dicehall
