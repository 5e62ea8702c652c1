#pragma once

#include "server/games/game.hpp"
#include "server/lua/shape.hpp"

namespace dicehall {

/// The game that a script is. One that loads is kept for good, since any table may have it, and so
/// the same script gives the same one, on any thread. Throws a lua::ScriptError.
const GameType& scripted_type(std::string name, std::string source);

namespace lua {

struct ScriptedType : GameType {
  /// The script must outlive it.
  explicit ScriptedType(const Script& its_script);

  Shape state_shape;
  std::vector<Shape> event_shapes;                  ///< In the order of `events`.
  std::vector<std::vector<Shape>> argument_shapes;  ///< In that of `actions`.
};

/// In scripted_game.cpp.
std::unique_ptr<Game> make_scripted_game(const GameSetup& setup);

}  // namespace lua
}  // namespace dicehall
