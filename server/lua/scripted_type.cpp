#include "server/lua/scripted_type.hpp"

#include <map>
#include <mutex>

#include <fmt/format.h>

#include "common/text/text.hpp"
#include "server/games/built_in_catalog.hpp"
#include "server/lua/sandbox.hpp"

namespace dicehall {
namespace lua {
namespace {

void require_a_name(const std::string& name) {
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_';
  };
  if (!name.empty() && name.size() <= 32 && name[0] >= 'a' && std::ranges::all_of(name, is_plain))
    return;
  throw ScriptError(fmt::format(
      "{}.lua: a game's name is a letter and up to 31 more letters, digits and _; rename the file",
      printable(name, 60)));
}

GameDescription description_of(const Script& script) {
  JsonWriter json;
  Sandbox::run(script, [&](Sandbox& sandbox) {
    sandbox.push_describe();
    lua_pushvalue(sandbox.lua(), Sandbox::game_index);
    lua_pushstring(sandbox.lua(), script.name.c_str());
    sandbox.call("describe", 2);
    Shape::of_fields(JsonValue::parse(R"({"view":{"additionalProperties":"Any"}})"))
        .pop(sandbox.lua(), json, "game");
  });
  return GameDescription(complete_description(json.take()));
}

struct Loaded {
  explicit Loaded(Script text) : script(std::move(text)) {}

  Script script;
  ScriptedType type{script};
};

}  // namespace

ScriptedType::ScriptedType(const Script& its_script)
    : GameType(description_of(its_script), {make_scripted_game}),
      state_shape(Shape::of_fields(state.whole)) {
  script = &its_script;
  for (const auto& event : events) event_shapes.push_back(Shape::of_fields(event.fields->whole));
  for (const auto& kind : actions) {
    auto& shapes = argument_shapes.emplace_back();
    for (const auto& [key, schema] : kind.arguments) shapes.push_back(Shape::of(schema));
  }
  for (const std::size_t count : {min_seats, max_seats}) create(JsonValue::parse("{}"), count);
}

}  // namespace lua

const GameType& scripted_type(std::string name, std::string source) {
  static std::mutex mutex;
  static std::map<std::string, std::unique_ptr<lua::Loaded>> all;
  lua::require_a_name(name);
  if (source.size() > lua::Sandbox::max_source_bytes)
    throw lua::ScriptError(name + ".lua: it is larger than 256 KiB");
  const Script script{std::move(name), std::move(source)};
  const std::string key = script.name + script.hash;
  if (const std::scoped_lock lock(mutex); all.contains(key)) return all.at(key)->type;
  try {
    auto loaded = std::make_unique<lua::Loaded>(script);
    const std::scoped_lock lock(mutex);
    return all.try_emplace(key, std::move(loaded)).first->second->type;
  } catch (const JsonError& error) {
    throw lua::ScriptError(fmt::format("{}.lua: {}", script.name, error.what()));
  }
}

}  // namespace dicehall
