#pragma once

#include <functional>

#include <lua.hpp>

#include "server/games/game.hpp"

namespace dicehall::lua {

/// A mistake in a script. Out of `Sandbox::run`, its message begins with the file and the line.
class ScriptError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Where a script runs. The whole file is run anew for each piece of work, so nothing outlasts
/// that: no table can affect another, and an idle one holds nothing of Lua's. Each thread has one.
class Sandbox {
 public:
  static constexpr std::size_t max_source_bytes = 256 << 10;

  /// `work` finds what the file returned at `game_index`. Throws a ScriptError.
  static void run(const Script& script, const std::function<void(Sandbox&)>& work);
  static constexpr int game_index = 2;

  /// While one exists, a function that changes a variable of its file fails on this thread.
  struct Vigilance {
    Vigilance();
    ~Vigilance();
  };

  lua_State* lua() const { return lua_; }
  /// Forgets the file's variables, and leaves just its new globals and its game on the stack.
  void run_file();
  /// Calls the script's function that is below its `arguments` on the stack, for one result. A
  /// ScriptError that follows is put down to it.
  void call(const char* name, int arguments);
  /// Pushes the function of describe.lua.
  void push_describe() const;
  /// `function` must last until the work ends. It may throw a ScriptError.
  void push_function(std::function<int()>& function) const;

 private:
  struct Work;

  Sandbox();
  ~Sandbox();
  static Sandbox& of_this_thread();
  static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size);
  static void count_instructions(lua_State* lua, lua_Debug* place);
  static int protected_call(lua_State* lua);
  static int note_print(lua_State* lua);
  static int add_place(lua_State* lua);
  void load_library(std::string_view file, int arguments) const;

  Work* work_ = nullptr;
  bool is_vigilant_ = false;
  lua_State* lua_;
};

}  // namespace dicehall::lua
