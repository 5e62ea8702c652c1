#pragma once

#include "server/lua/scripted_type.hpp"
#include "tests/support/support.hpp"

namespace dicehall {

/// The first to 3 rolls wins. `more` is line 5, and may replace any of it.
inline std::string trial_script(const std::string& more) {
  return "local game = { actions = { 'roll', 'wait' }, rated = true }\n"
         "function game.setup() return { count = 0 } end\n"
         "function game.play(state, move, turn) turn.roll(); state.count = state.count + 1; "
         "turn.pass() end\n"
         "function game.result(state) return state.count >= 3 and { winners = { 1 } } end\n"
         "function game.moves() return { 'roll' } end " +
         more + "\nreturn game";
}

inline const GameType& trial_game(const std::string& more) {
  return scripted_type("trial", trial_script(more));
}

/// With `body` as its `play`.
inline const GameType& trial_playing(const std::string& body) {
  return trial_game("function game.play(state, move, turn) " + body + " end");
}

}  // namespace dicehall
