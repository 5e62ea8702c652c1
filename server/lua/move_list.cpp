#include "server/lua/move_list.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/text.hpp"

namespace dicehall::lua {
namespace {

constexpr lua_Unsigned max_moves = 1000;
constexpr std::size_t max_moves_bytes = 16 << 10;

/// Gathers the moves of one action.
class Columns {
 public:
  Columns(const ScriptedType& type, std::size_t action)
      : kind_(type.actions[action]),
        shapes_(type.argument_shapes[action]),
        columns_(shapes_.size()) {}

  bool is_empty() const { return points_.empty(); }

  /// Pops it.
  void add(lua_State* lua, std::size_t seats) {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const auto& [name, schema] = kind_.arguments[i];
      if (lua_getfield(lua, -1, name.c_str()) == LUA_TNIL && has_format(schema, "places")) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        lua_setfield(lua, -3, name.c_str());
      }
      if (const lua_Integer seat = lua_tointeger(lua, -1);
          has_format(schema, "seat") && (seat < 1 || std::cmp_greater(seat, seats)))
        throw ScriptError(fmt::format("`{}` must be a seat, from 1 to {}", name, seats));
      shapes_[i].pop(lua, columns_[i], name);
    }
    int is_whole = 0;
    const bool has_points = lua_getfield(lua, -1, "points") != LUA_TNIL;
    const lua_Integer points = lua_tointegerx(lua, -1, &is_whole);
    if (has_points && (is_whole == 0 || !std::in_range<int>(points)))
      throw ScriptError("a move's `points` must be a whole number");
    points_.push_back(has_points ? std::optional(static_cast<int>(points)) : std::nullopt);
    lua_pop(lua, 1);
    std::size_t fields = 0;
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) ++fields;
    if (fields != 1 + columns_.size() + (has_points ? 1 : 0))
      throw ScriptError(fmt::format("a move of `{}` has a field that is not among its `arguments`",
                                    kind_.action));
    lua_pop(lua, 1);
  }

  std::string text() {
    const bool has_points = std::ranges::any_of(points_, &std::optional<int>::has_value);
    if (columns_.empty() && !has_points) return "";
    JsonWriter json;
    json.begin_object().field("action", kind_.action);
    if (!columns_.empty()) json.key("arguments").begin_object();
    for (std::size_t i = 0; i < columns_.size(); ++i)
      json.key(kind_.arguments[i].first).begin_array().raw(columns_[i].take()).end_array();
    if (!columns_.empty()) json.end_object();
    if (has_points) json.field("points", points_);
    if (json.size() > max_moves_bytes)
      throw ScriptError("the moves of one action are larger than 16 KiB");
    std::string whole = json.end_object().take();
    whole.shrink_to_fit();
    return whole;
  }

 private:
  const GameDescription::ActionKind& kind_;
  const std::vector<Shape>& shapes_;
  std::vector<JsonWriter> columns_;
  std::vector<std::optional<int>> points_;
};

/// Of the move on top of the stack.
std::size_t action_of(lua_State* lua, const ScriptedType& type) {
  if (!lua_istable(lua, -1) || lua_getfield(lua, -1, "action") != LUA_TSTRING)
    throw ScriptError(R"(a move must be a table such as { action = "roll" })");
  const std::string_view name = lua_tostring(lua, -1);
  const auto* kind = type.action(name);
  if (kind == nullptr)
    throw ScriptError(fmt::format("`actions` does not list {}", in_quotes(name)));
  lua_pop(lua, 1);
  return kind - type.actions.data();
}

void spell_out(lua_State* lua) {
  if (lua_type(lua, -1) != LUA_TSTRING) return;
  lua_createtable(lua, 0, 1);
  lua_insert(lua, -2);
  lua_setfield(lua, -2, "action");
}

bool is_same(const JsonValue& listed, const Action& action, const std::string& name) {
  const auto given = action.arguments.find(name);
  if (given == action.arguments.end()) return listed.is_array() && listed.size() == 0;
  if (!listed.is_array()) return listed == given->second;
  return listed.size() == given->second.size() &&
         std::ranges::is_permutation(listed.items(), given->second.items());
}

}  // namespace

void spell_out_moves(lua_State* lua) {
  if (!lua_istable(lua, -1)) throw ScriptError("it must return a list of moves");
  if (lua_rawlen(lua, -1) > max_moves) throw ScriptError("it lists over 1,000 moves");
  for (auto at = static_cast<lua_Integer>(lua_rawlen(lua, -1)); at > 0; --at) {
    lua_rawgeti(lua, -1, at);
    spell_out(lua);
    lua_rawseti(lua, -2, at);
  }
}

void pop_offers(lua_State* lua, const ScriptedType& type, std::size_t seats, Seat seat,
                std::vector<Offer>& offers) {
  std::vector<Columns> by_action;
  by_action.reserve(type.actions.size());
  while (by_action.size() < type.actions.size()) by_action.emplace_back(type, by_action.size());
  for (lua_Integer at = 1, last = static_cast<lua_Integer>(lua_rawlen(lua, -1)); at <= last; ++at) {
    lua_rawgeti(lua, -1, at);
    by_action[action_of(lua, type)].add(lua, seats);
  }
  lua_pop(lua, 1);
  for (std::size_t action = 0; action < by_action.size(); ++action) {
    if (!by_action[action].is_empty()) offers.push_back({seat, action, by_action[action].text()});
  }
}

Action pop_move(lua_State* lua, const ScriptedType& type, std::size_t seats) {
  spell_out(lua);
  const std::size_t action = action_of(lua, type);
  Columns one(type, action);
  one.add(lua, seats);
  const std::string text = one.text();
  if (text.empty()) return {type.actions[action].action};
  return whole_moves(read_as<message::Moves>(JsonValue::parse(text))).at(0).action;
}

void push_move(lua_State* lua, const ScriptedType& type, const message::WholeMove& move) {
  const auto* kind = type.action(move.action.name);
  lua_createtable(lua, 0, 3);
  lua_pushstring(lua, kind->action.c_str());
  lua_setfield(lua, -2, "action");
  for (std::size_t i = 0; const auto& [name, schema] : kind->arguments) {
    type.argument_shapes[kind - type.actions.data()][i++].push(lua, move.action[name]);
    lua_setfield(lua, -2, name.c_str());
  }
  if (!move.points) return;
  lua_pushinteger(lua, *move.points);
  lua_setfield(lua, -2, "points");
}

std::optional<message::WholeMove> find_move(const ScriptedType& type,
                                            const std::vector<Offer>& offers, Seat seat,
                                            const Action& action) {
  const auto offer = std::ranges::find_if(offers, [&](const Offer& one) {
    return one.seat == seat && type.actions[one.action].action == action.name;
  });
  if (offer == offers.end()) return {};
  if (offer->moves.empty()) return message::WholeMove{action};
  const auto listed = read_as<message::Moves>(JsonValue::parse(offer->moves));
  std::vector<std::vector<JsonValue>> columns;
  for (const auto& [name, column] : listed.arguments) columns.push_back(column.items());
  for (std::size_t at = 0; at < (columns.empty() ? 1 : columns[0].size()); ++at) {
    std::size_t same = 0;
    while (same < columns.size() &&
           is_same(columns[same][at], action, listed.arguments[same].first))
      ++same;
    if (same < columns.size()) continue;
    message::WholeMove move{{action.name},
                            listed.points.empty() ? std::nullopt : listed.points[at]};
    for (std::size_t i = 0; i < columns.size(); ++i)
      move.action.arguments.emplace(listed.arguments[i].first, columns[i][at]);
    return move;
  }
  return {};
}

Refusal refusal_of_move(const message::Turn& turn, const Action& action) {
  const auto arguments_of = [](const Action& move) {
    std::vector<std::string> values;
    values.reserve(move.arguments.size());
    for (const auto& [name, value] : move.arguments) values.push_back(value.dump());
    return values.empty() ? "nothing" : fmt::format("{}", fmt::join(values, " "));
  };
  std::vector<std::string> legal;
  for (const auto& move : turn.moves_of(action.name)) legal.push_back(arguments_of(move.action));
  return {ErrorCode::illegal_action,
          fmt::format("you cannot {} with {} now; you may with: {}", action.name,
                      printable(arguments_of(action), 40),
                      printable(fmt::format("{}", fmt::join(legal, ", ")), 300))};
}

}  // namespace dicehall::lua
