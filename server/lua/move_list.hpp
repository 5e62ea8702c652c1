#pragma once

#include "server/lua/sandbox.hpp"
#include "server/lua/scripted_type.hpp"

// Moves, between a script's tables and the wire's columns. What takes a lua_State works on the top
// of its stack, and throws a ScriptError.

namespace dicehall::lua {

/// An action that a seat may take.
struct Offer {
  Seat seat;
  std::size_t action = 0;  ///< Its place in the description.
  std::string moves;       ///< A message::Moves, unless the action is all that there is to say.
};

/// In a list of moves, makes a table of each that is only a name.
void spell_out_moves(lua_State* lua);
/// From such a list.
void pop_offers(lua_State* lua, const ScriptedType& type, std::size_t seats, Seat seat,
                std::vector<Offer>& offers);
Action pop_move(lua_State* lua, const ScriptedType& type, std::size_t seats);
void push_move(lua_State* lua, const ScriptedType& type, const message::WholeMove& move);

/// The legal move that `action` means. Places may come in any order, or be left out if none.
std::optional<message::WholeMove> find_move(const ScriptedType& type,
                                            const std::vector<Offer>& offers, Seat seat,
                                            const Action& action);
Refusal refusal_of_move(const message::Turn& turn, const Action& action);

}  // namespace dicehall::lua
