#pragma once

#include "client-cli/contest/arena_plan.hpp"
#include "client-cli/session/session.hpp"

namespace dicehall::client {

/// Returns the exit status.
int run_arena(const Account& account, const ArenaPlan& plan);

}  // namespace dicehall::client
