#pragma once

#include "client-cli/bot/bot_plan.hpp"

namespace dicehall::client {

/// Starts the program, and waits until it is ready. Throws BadInput if it would lose every game.
void start_on_trial(Program& program, const BotPlan& plan);

}  // namespace dicehall::client
