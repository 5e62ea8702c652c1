#pragma once

#include "server/hall/table/table.hpp"

// How one table leads to the next.

namespace dicehall {

/// The table after `last`, whose players it keeps seats for. `latest` is the evening's latest
/// table: `last`, or an offer that has come to nothing. Throws a Refusal if the seats do not suit
/// the game.
TableSetup plan_sequel(const Table& last, const Table& latest, const request::Rematch& asked,
                       const GameType& type, const Player& asker);

}  // namespace dicehall
