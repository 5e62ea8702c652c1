#include "server/lua/shape.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "common/text/text.hpp"
#include "server/lua/sandbox.hpp"

namespace dicehall::lua {
namespace {

/// A state is a few levels down in a message, which its reader nests no deeper than 16.
constexpr int max_depth = 10;
constexpr lua_Integer max_items = 1000;
constexpr std::size_t max_text_characters = 1000;
/// Tables that share their parts can stand for any amount of text.
constexpr std::size_t max_written_bytes = 64 << 10;
/// What JavaScript keeps exactly.
constexpr lua_Integer largest_number = (1LL << 53) - 1;

std::string_view text_at(lua_State* lua, int index) {
  std::size_t length = 0;
  const char* text = lua_tolstring(lua, index, &length);
  return {text, length};
}

bool is_carried(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~'; };
  return (text.size() <= max_text_characters && std::ranges::all_of(text, is_plain)) ||
         is_printable(text, max_text_characters);
}

}  // namespace

struct Shape::Path {
  std::string_view key;
  lua_Integer index = 0;
  const Path* parent = nullptr;
  int depth = parent == nullptr ? 0 : parent->depth + 1;

  std::string text() const {
    if (parent == nullptr) return std::string(key);
    return parent->text() + (index == 0 ? fmt::format(".{}", key) : fmt::format("[{}]", index));
  }

  [[noreturn]] void refuse(std::string_view problem) const {
    throw ScriptError(fmt::format("{} {}", text(), problem));
  }
};

Shape::Shape() : Shape(Kind::any, true) {}

Shape::Shape(Kind kind, bool may_be_null) : kind_(kind), may_be_null_(may_be_null) {}

Shape Shape::list_of(Shape item, bool may_be_null) {
  Shape list(Kind::list, may_be_null);
  list.item_.push_back(std::move(item));
  return list;
}

Shape Shape::named(const JsonValue& type, std::string_view name) {
  using enum Kind;
  if (name == "Any") return {};
  if (name == "Boolean") return Shape(boolean);
  if (name == "Text") return Shape(text);
  if (name == "Integer") return Shape(integer);
  if (name == "Count") return Shape(count);
  if (name == "Counts") return list_of(Shape(count));
  if (name == "Seat" || name == "SeatOrNull") return Shape(index, name == "SeatOrNull");
  if (name == "SeatList") return list_of(Shape(index));
  if (name == "Dice" || name == "DiceOrNull") return list_of(Shape(die), name == "DiceOrNull");
  type.refuse(
      "must be one of: Seat, SeatOrNull, SeatList, Count, Counts, Integer, Text, Boolean, Dice, "
      "DiceOrNull, Any");
}

Shape Shape::of(const JsonValue& type) {
  if (type.is_text()) return named(type, type.text());
  if (const auto path = type.find("$ref"))
    return named(type, path->text().substr(path->text().rfind('/') + 1));
  if (has_format(type, "seat")) return Shape(Kind::index);
  if (has_format(type, "places")) return list_of(Shape(Kind::index));
  if (const auto items = type.find("items")) return list_of(of(*items));
  const auto others = type.find("additionalProperties");
  if (!others) {
    const std::string& name = type["type"].text();
    return Shape(name == "integer" ? Kind::integer : name == "string" ? Kind::text : Kind::boolean);
  }
  Shape object = of_fields(type.find("properties").value_or(JsonValue::parse("{}")));
  for (Field& one : object.fields_) one.may_be_absent = true;
  object.item_.push_back(of(*others));
  return object;
}

Shape Shape::of_fields(const JsonValue& fields) {
  Shape object(Kind::object);
  for (const auto& [name, type] : fields.members()) {
    if (name == "*") {
      object.item_.push_back(of(type));
    } else {
      object.fields_.push_back(
          {std::string(name.substr(0, name.find('?'))), of(type), name.ends_with('?')});
    }
  }
  return object;
}

const Shape& Shape::item() const {
  static const Shape any;
  return item_.empty() ? any : item_.front();
}

const Shape& Shape::field(std::string_view name) const {
  const auto found = std::ranges::find(fields_, name, &Field::name);
  return found == fields_.end() ? item() : found->shape;
}

void Shape::push(lua_State* lua, const JsonValue& value) const {
  luaL_checkstack(lua, 3, nullptr);
  if (value.is_integer()) {
    lua_pushinteger(lua, value.integer() + (kind_ == Kind::index ? 1 : 0));
  } else if (value.is_text()) {
    lua_pushlstring(lua, value.text().data(), value.text().size());
  } else if (value.is_boolean()) {
    lua_pushboolean(lua, static_cast<int>(value.boolean()));
  } else if (value.is_array()) {
    const auto items = value.items();
    lua_createtable(lua, static_cast<int>(items.size()), 0);
    for (lua_Integer at = 0; const JsonValue& one : items) {
      item().push(lua, one);
      lua_rawseti(lua, -2, ++at);
    }
  } else if (value.is_object()) {
    const auto members = value.members();
    lua_createtable(lua, 0, static_cast<int>(members.size()));
    for (const auto& [key, one] : members) {
      lua_pushlstring(lua, key.data(), key.size());
      field(key).push(lua, one);
      lua_rawset(lua, -3);
    }
  } else {
    lua_pushnil(lua);
  }
}

void Shape::pop(lua_State* lua, JsonWriter& json, std::string_view name) const {
  write(lua, json, {name});
}

void Shape::write(lua_State* lua, JsonWriter& json, const Path& path) const {
  using enum Kind;
  const int type = lua_type(lua, -1);
  const auto may_be = [this](Kind first, Kind last) {
    return kind_ == any || (kind_ >= first && kind_ <= last);
  };
  if (type == LUA_TNIL && may_be_null_) {
    json.null();
  } else if (type == LUA_TBOOLEAN && may_be(boolean, boolean)) {
    json.value(lua_toboolean(lua, -1) != 0);
  } else if (type == LUA_TNUMBER && may_be(integer, index)) {
    write_number(lua, json, path);
  } else if (type == LUA_TSTRING && may_be(text, text)) {
    if (!is_carried(text_at(lua, -1))) path.refuse("must be a line of up to 1,000 characters");
    json.value(text_at(lua, -1));
  } else if (type == LUA_TTABLE && may_be(list, object)) {
    write_table(lua, json, path);
  } else {
    constexpr std::array wanted{"plain data", "true or false", "a number", "a number", "a number",
                                "a number",   "a string",      "a list",   "a table"};
    path.refuse(fmt::format("is {}{}, but must be {}", type == LUA_TNIL ? "" : "a ",
                            lua_typename(lua, type), wanted.at(static_cast<std::size_t>(kind_))));
  }
  if (json.size() > max_written_bytes)
    throw ScriptError(path.text() + " is beyond all limits of size");
  lua_pop(lua, 1);
}

void Shape::write_number(lua_State* lua, JsonWriter& json, const Path& path) const {
  const bool is_small = kind_ == Kind::die || kind_ == Kind::index;
  const lua_Integer least = is_small ? 1 : kind_ == Kind::count ? 0 : -largest_number;
  const lua_Integer most = is_small ? 100 : largest_number;
  int is_whole = 0;
  const lua_Integer number = lua_tointegerx(lua, -1, &is_whole);
  if (is_whole == 0)
    path.refuse(fmt::format("is {}, but must be a whole number; // divides and rounds down",
                            lua_tonumber(lua, -1)));
  if (number < least || number > most)
    path.refuse(fmt::format("is {}, but must be from {} to {}", number, least, most));
  json.value(number - (kind_ == Kind::index ? 1 : 0));
}

/// A gap in a list is null.
void Shape::write_table(lua_State* lua, JsonWriter& json, const Path& path) const {
  if (path.depth == max_depth) path.refuse("is nested too deeply, or contains itself");
  luaL_checkstack(lua, 3, nullptr);
  std::vector<std::string_view> keys;
  lua_Integer length = 0;
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
    const lua_Integer at = lua_isinteger(lua, -2) != 0 ? lua_tointeger(lua, -2) : 0;
    length = std::max(length, at);
    if (at > 0 && at <= max_items) continue;
    if (lua_type(lua, -2) != LUA_TSTRING)
      path.refuse("must have strings for keys, or else numbers from 1 to 1,000");
    keys.push_back(text_at(lua, -2));
  }
  if (kind_ == Kind::object || !keys.empty()) {
    if (kind_ == Kind::list) path.refuse("must be a list, but has strings for keys");
    if (length != 0) path.refuse("must have only strings for keys, but has numbers");
    write_object(lua, json, path, std::move(keys));
    return;
  }
  json.begin_array();
  for (lua_Integer at = 1; at <= length; ++at) {
    lua_rawgeti(lua, -1, at);
    item().write(lua, json, {"", at, &path});
  }
  json.end_array();
}

void Shape::write_object(lua_State* lua, JsonWriter& json, const Path& path,
                         std::vector<std::string_view> keys) const {
  for (const Field& one : fields_) {
    if (!one.may_be_absent && std::ranges::count(keys, one.name) == 0) keys.emplace_back(one.name);
  }
  if (keys.size() > JsonValue::max_keys_per_object - 1) path.refuse("has over 127 keys");
  std::ranges::sort(keys);
  json.begin_object();
  for (const std::string_view key : keys) {
    if (!is_carried(key) || key.find_first_of("\"\\") != std::string_view::npos)
      path.refuse("has a key that is no plain name");
    lua_pushlstring(lua, key.data(), key.size());
    lua_rawget(lua, -2);
    field(key).write(lua, json.key(key), {key, 0, &path});
  }
  json.end_object();
}

}  // namespace dicehall::lua
