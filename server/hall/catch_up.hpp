#pragma once

#include "server/hall/context.hpp"

namespace dicehall {

/// How many stored updates are read and sent at a time.
inline constexpr Seq updates_per_page = 64;

/// Sends a listener that is not live yet the updates after `since`, a page each time that it has
/// taken the last, and then makes it live. Its requests wait meanwhile.
void begin_catch_up(Context& hall, Session& session, TableId table, Seq since);

/// The connection has written all that it was sent.
void continue_catch_up(Context& hall, Session& session);

}  // namespace dicehall
