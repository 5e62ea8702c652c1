#pragma once

#include <lua.hpp>

#include "common/json/json_value.hpp"

namespace dicehall::lua {

/// The type of a value that passes between a script and the wire. It settles what Lua leaves open:
/// whether an empty table is a list, and which numbers count from 1 there and from 0 here.
class Shape {
 public:
  /// Any value, for which an empty table is a list.
  Shape();
  /// From a type in a description. Throws a JsonError.
  static Shape of(const JsonValue& type);
  static Shape of_fields(const JsonValue& fields);

  /// Writes the value on top of the stack, and pops it. Throws a ScriptError, which calls it
  /// `name`.
  void pop(lua_State* lua, JsonWriter& json, std::string_view name) const;
  void push(lua_State* lua, const JsonValue& value) const;

 private:
  enum class Kind : std::uint8_t { any, boolean, integer, count, die, index, text, list, object };
  struct Field;
  struct Path;

  explicit Shape(Kind kind, bool may_be_null = false);
  static Shape list_of(Shape item, bool may_be_null = false);
  static Shape named(const JsonValue& type, std::string_view name);

  const Shape& item() const;
  const Shape& field(std::string_view name) const;
  void write(lua_State* lua, JsonWriter& json, const Path& path) const;
  void write_number(lua_State* lua, JsonWriter& json, const Path& path) const;
  void write_table(lua_State* lua, JsonWriter& json, const Path& path) const;
  void write_object(lua_State* lua, JsonWriter& json, const Path& path,
                    std::vector<std::string_view> keys) const;

  Kind kind_;
  bool may_be_null_;
  std::vector<Field> fields_;
  std::vector<Shape> item_;  ///< That of a list's items, or of an object's other fields, if known.
};

struct Shape::Field {
  std::string name;
  Shape shape;
  bool may_be_absent = false;
};

}  // namespace dicehall::lua
