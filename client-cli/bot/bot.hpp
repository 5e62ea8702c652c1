#pragma once

#include "client-cli/bot/bot_plan.hpp"
#include "client-cli/session/identity.hpp"

namespace dicehall::client {

/// Plays for a program until it is stopped. Returns the exit status.
int run_bot(const Account& account, const BotPlan& plan);

}  // namespace dicehall::client
