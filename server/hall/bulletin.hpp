#pragma once

#include <cstdint>
#include <string>

#include "server/store/store.hpp"

namespace dicehall {

struct Context;

/// News about players, whatever tables they are at.
struct Bulletin {
  enum class Kind : std::uint8_t {
    message,  ///< `text`, for each connection of `player`.
    notice,   ///< `text`, for everyone.
    bans_changed,
    erasure,  ///< `player` is being deleted, and must leave every table.
  };

  Kind kind{};
  PlayerId player;
  std::string text;
};

/// Acts on it, and has any other halls do so too.
void post_bulletin(Context& hall, const Bulletin& bulletin);
void act_on_bulletin(Context& hall, const Bulletin& bulletin);

/// Reads the bans from the store, and expels whoever is under one.
void refresh_bans(Context& hall);

}  // namespace dicehall
