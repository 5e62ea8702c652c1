#pragma once

#include "client-cli/bot/bot_plan.hpp"

namespace dicehall::client {

/// Starts the program once, and ends it as soon as it reads. Throws BadInput, with what it printed,
/// if it exits first or never reads, since it would lose every game.
void require_program_to_start(const BotPlan& plan);

}  // namespace dicehall::client
