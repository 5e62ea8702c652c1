#include "server/lua/sandbox.hpp"

#include <cstdlib>
#include <ctime>

#include <fmt/format.h>

#include "common/containers/embedded.hpp"
#include "common/text/text.hpp"

namespace dicehall {
Embedded lua_files();
}

namespace dicehall::lua {
namespace {

constexpr int instructions_at_once = 1000;
constexpr int max_instructions = 2'000'000;
/// Of all that is allocated, so that it does not matter when the garbage is collected.
constexpr std::size_t max_allocated_bytes = 32 << 20;
constexpr std::size_t max_block_bytes = 1 << 20;
constexpr std::size_t max_string_bytes = 16 << 10;
/// One instruction can compare a whole string or shift a whole block. Only those come near to this.
constexpr std::chrono::seconds max_cpu_time{1};
constexpr std::size_t max_printed_bytes = 2000;

std::chrono::nanoseconds cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

/// Lua is built as C++, so its errors unwind our frames. But it cannot tell what ours say.
int call_function(lua_State* lua) {
  try {
    return (*static_cast<std::function<int()>*>(lua_touserdata(lua, lua_upvalueindex(1))))();
  } catch (const std::exception& error) {
    lua_pushstring(lua, error.what());
  }
  return lua_error(lua);
}

/// Of the innermost of the script's own functions that is running; 0 if none is.
int running_line(lua_State* lua) {
  lua_Debug frame;
  for (int level = 0; lua_getstack(lua, level, &frame) != 0; ++level) {
    lua_getinfo(lua, "Sl", &frame);
    if (*frame.source == '@') return frame.currentline;
  }
  return 0;
}

}  // namespace

struct Sandbox::Work {
  const Script& script;
  int instructions = 0;
  std::size_t allocated = 0;
  std::chrono::nanoseconds deadline{};
  const char* excess = nullptr;  ///< The limit that has been passed. Nothing goes on after that.
  const char* function = nullptr;
  int function_line = 0;
  int line = 0;  ///< Where it failed, or was last seen.
  std::string printed;
};

Sandbox::Vigilance::Vigilance() {
  of_this_thread().is_vigilant_ = true;
}

Sandbox::Vigilance::~Vigilance() {
  of_this_thread().is_vigilant_ = false;
}

Sandbox& Sandbox::of_this_thread() {
  thread_local Sandbox sandbox;
  return sandbox;
}

Sandbox::Sandbox() : lua_(lua_newstate(allocate, this)) {
  luaL_openlibs(lua_);
  lua_newtable(lua_);  // The metatable of a script's globals.
  load_library("sandbox.lua", 0);
  lua_newtable(lua_);
  load_library("kit.lua", 0);
  lua_setfield(lua_, -2, "kit");
  const std::array<luaL_Reg, 3> own{{{"pcall", protected_call}, {"print", note_print}, {}}};
  luaL_setfuncs(lua_, own.data(), 0);
  lua_call(lua_, 1, 1);
  lua_getfield(lua_, -1, "pairs");
  load_library("describe.lua", 1);
  lua_setfield(lua_, LUA_REGISTRYINDEX, "describe");
  lua_setfield(lua_, -2, "__index");
  lua_setfield(lua_, LUA_REGISTRYINDEX, "globals");
  load_library("survey.lua", 0);
  lua_setfield(lua_, LUA_REGISTRYINDEX, "survey");
}

Sandbox::~Sandbox() {
  lua_close(lua_);
}

void Sandbox::load_library(std::string_view file, int arguments) const {
  const std::string_view source = lua_files().at(file);
  luaL_loadbuffer(lua_, source.data(), source.size(), "=dicehall");
  lua_insert(lua_, -1 - arguments);
  lua_call(lua_, arguments, 1);
}

void Sandbox::run(const Script& script, const std::function<void(Sandbox&)>& work) {
  Sandbox& sandbox = of_this_thread();
  lua_State* lua = sandbox.lua_;
  Work done{script};
  std::function<int()> whole = [&] {
    sandbox.run_file();
    work(sandbox);
    return 0;
  };
  lua_settop(lua, 0);
  lua_pushcfunction(lua, add_place);
  sandbox.push_function(whole);
  sandbox.work_ = &done;
  lua_sethook(lua, count_instructions, LUA_MASKCOUNT, instructions_at_once);
  const int status = lua_pcall(lua, 0, 0, 1);
  sandbox.work_ = nullptr;
  if (status == LUA_OK) return;

  std::string cause = done.excess != nullptr       ? done.excess
                      : lua_isstring(lua, -1) != 0 ? lua_tostring(lua, -1)
                                                   : "it raises an error without a message";
  const std::string file = script.name + ".lua:";
  if (cause.starts_with("dicehall:")) cause.erase(0, cause.find(' ') + 1);
  if (!cause.starts_with(file)) {
    const int line = done.line != 0 ? done.line : done.function_line;
    cause =
        fmt::format("{}{} {}{}", file, line == 0 ? "" : fmt::format("{}:", line),
                    done.line == 0 && line != 0 ? fmt::format("`{}`: ", done.function) : "", cause);
  }
  throw ScriptError(printable(cause) +
                    (done.printed.empty() ? "" : ". It printed:" + done.printed));
}

void Sandbox::run_file() {
  const Script& script = work_->script;
  lua_settop(lua_, 0);
  luaL_checkstack(lua_, 2 * LUA_MINSTACK, nullptr);
  lua_newtable(lua_);
  lua_getfield(lua_, LUA_REGISTRYINDEX, "globals");
  lua_setmetatable(lua_, 1);
  const std::string compiled = script.hash + script.name;
  if (lua_getfield(lua_, LUA_REGISTRYINDEX, compiled.c_str()) == LUA_TNIL) {
    lua_pop(lua_, 1);
    const std::string file = "@" + script.name + ".lua";
    if (luaL_loadbufferx(lua_, script.source.data(), script.source.size(), file.c_str(), "t") != 0)
      lua_error(lua_);
    work_->allocated = 0;
    lua_pushvalue(lua_, -1);
    lua_setfield(lua_, LUA_REGISTRYINDEX, compiled.c_str());
  }
  lua_pushvalue(lua_, 1);
  lua_setupvalue(lua_, -2, 1);
  lua_call(lua_, 0, 1);
  if (!lua_istable(lua_, game_index)) throw ScriptError("the file must end with `return game`");
}

void Sandbox::call(const char* name, int arguments) {
  const int function = lua_gettop(lua_) - arguments;
  if (!lua_isfunction(lua_, function))
    throw ScriptError(fmt::format("`{}` must be a function", name));
  lua_Debug defined;
  lua_pushvalue(lua_, function);
  lua_getinfo(lua_, ">S", &defined);
  work_->function = name;
  work_->function_line = *defined.source == '@' ? defined.linedefined : 0;
  const auto call_freely = [this](int given) {
    Work* work = std::exchange(work_, nullptr);
    lua_call(lua_, given, 1);
    work_ = work;
  };
  if (is_vigilant_) {
    lua_getfield(lua_, LUA_REGISTRYINDEX, "survey");
    lua_pushvalue(lua_, game_index);
    lua_pushvalue(lua_, 1);
    call_freely(2);
    lua_insert(lua_, function);
  }
  lua_call(lua_, arguments, 1);
  work_->line = 0;
  if (!is_vigilant_) return;
  lua_insert(lua_, function);
  call_freely(0);
  if (const char* changed = lua_tostring(lua_, -1)) {
    throw ScriptError(fmt::format(
        "it changes `{0}`, which is outside the state, and so is forgotten at the next move. Keep "
        "it in the state, or declare it `local` inside the function",
        changed));
  }
  lua_pop(lua_, 1);
}

void Sandbox::push_describe() const {
  lua_getfield(lua_, LUA_REGISTRYINDEX, "describe");
}

void Sandbox::push_function(std::function<int()>& function) const {
  lua_pushlightuserdata(lua_, &function);
  lua_pushcclosure(lua_, call_function, 1);
}

// NOLINTBEGIN(cppcoreguidelines-no-malloc): Lua asks for realloc.
void* Sandbox::allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
  if (size == 0) {
    std::free(block);
    return nullptr;
  }
  Work* work = static_cast<Sandbox*>(self)->work_;
  if (work != nullptr && (block == nullptr || size > old_size)) {
    const bool is_string = block == nullptr && old_size == LUA_TSTRING;
    work->allocated += size;
    if (size > (is_string ? max_string_bytes : max_block_bytes) ||
        work->allocated > max_allocated_bytes) {
      work->excess = "it needs too much memory, or calls itself too often";
      return nullptr;
    }
  }
  return std::realloc(block, size);
}
// NOLINTEND(cppcoreguidelines-no-malloc)

void Sandbox::count_instructions(lua_State* lua, lua_Debug* /*place*/) {
  Work* work = of_this_thread().work_;
  if (work == nullptr) return;
  work->line = running_line(lua);
  work->instructions += instructions_at_once;
  if (work->instructions > max_instructions)
    work->excess = "it runs for over 2,000,000 instructions. Does a loop never end?";
  if (work->deadline.count() == 0) {
    work->deadline = cpu_time() + max_cpu_time;
  } else if (cpu_time() > work->deadline) {
    work->excess = "it runs for over a second";
  }
  if (work->excess != nullptr) luaL_error(lua, "%s", work->excess);
}

int Sandbox::protected_call(lua_State* lua) {
  luaL_checkany(lua, 1);
  const int status = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0);
  if (status != LUA_OK && of_this_thread().work_->excess != nullptr) return lua_error(lua);
  lua_pushboolean(lua, static_cast<int>(status == LUA_OK));
  lua_insert(lua, 1);
  return lua_gettop(lua);
}

int Sandbox::note_print(lua_State* lua) {
  std::string& printed = of_this_thread().work_->printed;
  if (printed.size() < max_printed_bytes)
    printed += " " + printable(lua_tostring(lua, 1), 200) + ";";
  return 0;
}

int Sandbox::add_place(lua_State* lua) {
  if (Work* work = of_this_thread().work_) work->line = running_line(lua);
  return 1;
}

}  // namespace dicehall::lua
