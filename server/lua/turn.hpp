#pragma once

#include "server/lua/sandbox.hpp"
#include "server/lua/scripted_type.hpp"

namespace dicehall::lua {

/// Whose turn it is in the state at that index, if it says.
std::optional<Seat> turn_in(lua_State* lua, int state);

/// The `turn` that a script's `play` is given: all that a move can do but change the state.
class Turn {
 public:
  struct Setting {
    const ScriptedType& type;
    std::size_t seats;
    Seat seat;
    std::string_view action;
    Dice& dice;
    JsonWriter& events;
    Statistics& statistics;
  };

  Turn(Sandbox& sandbox, Setting setting) : sandbox_(sandbox), lua_(sandbox.lua()), at_(setting) {}

  /// `state` is the index of the table that `play` changes.
  void push(int state);
  bool has_passed() const { return has_passed_; }

 private:
  int roll();
  int shake();
  int lift();
  int tell();
  int count();
  int pass();
  /// Throws unless this move may throw dice.
  void begin_throw();
  void use_the_dice();
  /// Counts the faces for the seat, and pushes their list.
  void push_faces(Seat seat, const std::vector<int>& faces, int sides);
  Seat seat_at(int index, Seat otherwise) const;

  Sandbox& sandbox_;
  lua_State* lua_;
  Setting at_;
  std::array<std::function<int()>, 6> functions_;
  bool has_used_dice_ = false;
  bool has_passed_ = false;
};

}  // namespace dicehall::lua
