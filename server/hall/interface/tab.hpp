#pragma once

#include "server/hall/interface/ip_address.hpp"
#include "server/store/types.hpp"

namespace dicehall {

/// Whose a piece of work is, and of what kind.
struct Tab {
  enum class Sort : std::uint8_t {
    usual,
    move,        ///< A player's, or the house's in reply. Its line has the largest share.
    in_a_crowd,  ///< Asked by one of the many spectators of `table`.
    background,  ///< No move waits for it.
    guess,       ///< At the password, from an address that has made too many.
  };

  Address address;
  std::string kind;  ///< One of a fixed few, such as the types of request.
  Sort sort = Sort::usual;
  std::size_t player = 0;  ///< A hash. All who have not signed in count as one.
  std::optional<TableId> table;
};

/// What work has been measured to take.
struct Cost {
  Microseconds time{};  ///< Of the game thread or of a commit, which every move waits for.
  Microseconds reading{};
  std::int64_t messages = 0;     ///< Each has a system call, which the hall cannot time.
  std::int64_t bytes = 0;        ///< Read and sent, with every copy.
  std::int64_t crowd_bytes = 0;  ///< Those of them that went to a crowd.
  std::int64_t stored = 0;       ///< Less than none, if it made the store smaller.
};

}  // namespace dicehall
