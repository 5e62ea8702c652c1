#include "server/lua/turn.hpp"

#include <fmt/format.h>

#include "common/text/text.hpp"
#include "protocol/events.hpp"

namespace dicehall::lua {

std::optional<Seat> turn_in(lua_State* lua, int state) {
  lua_getfield(lua, state, "turn");
  const lua_Integer turn = lua_tointeger(lua, -1);
  lua_pop(lua, 1);
  return turn < 1 ? std::nullopt : std::optional(Seat{static_cast<std::size_t>(turn - 1)});
}

void Turn::push(int state) {
  constexpr std::array members{std::pair("roll", &Turn::roll),   std::pair("shake", &Turn::shake),
                               std::pair("lift", &Turn::lift),   std::pair("tell", &Turn::tell),
                               std::pair("count", &Turn::count), std::pair("pass", &Turn::pass)};
  lua_pushvalue(lua_, state);
  lua_setfield(lua_, LUA_REGISTRYINDEX, "state");
  lua_createtable(lua_, 0, 9);
  for (auto* function = functions_.data(); const auto& [name, member] : members) {
    *function = [this, own = member] {
      if (lua_istable(lua_, 1) && (own != &Turn::shake || lua_gettop(lua_) > 1))
        throw ScriptError("write turn.roll() and the like with a dot, not a colon");
      return (this->*own)();
    };
    sandbox_.push_function(*function++);
    lua_setfield(lua_, -2, name);
  }
  lua_pushinteger(lua_, static_cast<lua_Integer>(at_.seat.index) + 1);
  lua_setfield(lua_, -2, "seat");
  lua_pushinteger(lua_, static_cast<lua_Integer>(at_.seats));
  lua_setfield(lua_, -2, "seats");
}

int Turn::roll() {
  const auto& allowed = at_.type.sides;
  const bool is_single = lua_isnoneornil(lua_, 1);
  const lua_Integer count = luaL_optinteger(lua_, 1, 1);
  const lua_Integer sides =
      luaL_optinteger(lua_, 2, allowed.empty() ? die_faces : allowed[0].value);
  if (count < 1 || count > 100)
    throw ScriptError(fmt::format("a throw is of 1 to 100 dice, not {}", count));
  if (allowed.empty() ? sides != die_faces : std::ranges::count(allowed, sides, &Sides::value) == 0)
    throw ScriptError(fmt::format("the game's `sides` do not include {}", sides));
  begin_throw();

  const std::vector<int> faces = at_.dice.roll(at_.seat, count, static_cast<int>(sides));
  event::Rolled rolled{at_.seat, {faces.begin(), faces.end()}};
  if (sides != die_faces) rolled.sides = sides;
  at_.events.value(rolled);
  push_faces(at_.seat, faces, static_cast<int>(sides));
  if (is_single) lua_rawgeti(lua_, -1, 1);
  return 1;
}

int Turn::shake() {
  if (!lua_istable(lua_, 1) || lua_rawlen(lua_, 1) != at_.seats)
    throw ScriptError("turn.shake takes a list of how many dice each seat has");
  std::vector<int> counts(at_.seats);
  for (lua_Integer at = 0; int& count : counts) {
    lua_rawgeti(lua_, 1, ++at);
    int is_whole = 0;
    const lua_Integer given = lua_tointegerx(lua_, -1, &is_whole);
    count = is_whole != 0 && std::in_range<int>(given) ? static_cast<int>(given) : -1;
  }
  begin_throw();
  at_.dice.shake(counts, at_.events);
  return 0;
}

int Turn::lift() {
  use_the_dice();
  const Cups cups = at_.dice.lift(at_.events);
  lua_createtable(lua_, static_cast<int>(cups.size()), 0);
  for (const Seat seat : first_seats(cups.size())) {
    push_faces(seat, cups[seat.index], die_faces);
    lua_rawseti(lua_, -2, static_cast<lua_Integer>(seat.index) + 1);
  }
  return 1;
}

/// Clients send their share of the dice with that action alone.
void Turn::begin_throw() {
  if (at_.action != "roll")
    throw ScriptError(
        fmt::format("dice fall only in the action `roll`, and this is `{}`", at_.action));
  use_the_dice();
}

/// An update has one proof.
void Turn::use_the_dice() {
  if (std::exchange(has_used_dice_, true))
    throw ScriptError("a move rolls, shakes or lifts once, though that may be of several dice");
}

void Turn::push_faces(Seat seat, const std::vector<int>& faces, int sides) {
  const bool is_counted =
      at_.type.sides.size() <= 1 && sides == at_.type.most_sides() && sides <= 20;
  lua_createtable(lua_, static_cast<int>(faces.size()), 0);
  for (lua_Integer at = 0; const int face : faces) {
    if (is_counted) at_.statistics.count(seat, "rolled", std::to_string(face));
    lua_pushinteger(lua_, face);
    lua_rawseti(lua_, -2, ++at);
  }
}

int Turn::tell() {
  constexpr std::size_t max_events_bytes = 16 << 10;
  const std::string_view name = luaL_checkstring(lua_, 1);
  const auto kind = std::ranges::find(at_.type.events, name, &message::EventDescription::type);
  if (kind == at_.type.events.end())
    throw ScriptError(fmt::format("`events` has no sentence for {}", in_quotes(name)));
  // A copy, since the table may be a part of the state.
  lua_settop(lua_, 2);
  lua_newtable(lua_);
  lua_pushinteger(lua_, static_cast<lua_Integer>(at_.seat.index) + 1);
  lua_setfield(lua_, 3, "seat");
  if (!lua_isnil(lua_, 2)) {
    luaL_checktype(lua_, 2, LUA_TTABLE);
    for (lua_pushnil(lua_); lua_next(lua_, 2) != 0;) {
      const std::string key = lua_type(lua_, -2) == LUA_TSTRING ? lua_tostring(lua_, -2) : "";
      if (!kind->fields->whole.find(key) && !kind->fields->whole.find(key + "?"))
        throw ScriptError(fmt::format("no sentence for {} uses {}", name, in_quotes(key)));
      lua_setfield(lua_, 3, key.c_str());
    }
  }
  for (const auto& [field, type] : *kind->fields) {
    if (!field.ends_with('?') && lua_getfield(lua_, 3, field.c_str()) == LUA_TNIL)
      throw ScriptError(fmt::format("the sentence for {} needs `{}`", name, field));
    if (type.text() == "Seat") seat_at(-1, {});
    lua_settop(lua_, 3);
  }
  JsonWriter fields;
  at_.type.event_shapes[kind - at_.type.events.begin()].pop(lua_, fields, name);
  if (at_.events.size() + fields.size() > max_events_bytes)
    throw ScriptError("the events of one move are larger than 16 KiB");
  at_.events.raw(fmt::format(R"({{"type":"{}",{})", name, fields.take().substr(1)));
  return 0;
}

int Turn::count() {
  const lua_Integer amount = luaL_optinteger(lua_, 3, 1);
  if (amount < 0 || amount > INT32_MAX) throw ScriptError("a count must be from 0 to 2147483647");
  at_.statistics.count(at_.seat, luaL_checkstring(lua_, 1), luaL_checkstring(lua_, 2), amount);
  return 0;
}

int Turn::pass() {
  lua_settop(lua_, 1);
  lua_getfield(lua_, LUA_REGISTRYINDEX, "state");
  const Seat next = seat_at(1, {(turn_in(lua_, 2).value_or(at_.seat).index + 1) % at_.seats});
  lua_pushinteger(lua_, static_cast<lua_Integer>(next.index) + 1);
  lua_setfield(lua_, -2, "turn");
  has_passed_ = true;
  return 0;
}

Seat Turn::seat_at(int index, Seat otherwise) const {
  if (lua_isnoneornil(lua_, index)) return otherwise;
  const lua_Integer number = lua_tointeger(lua_, index);
  if (number < 1 || std::cmp_greater(number, at_.seats))
    throw ScriptError(fmt::format("a seat is a number from 1 to {}", at_.seats));
  return {static_cast<std::size_t>(number - 1)};
}

}  // namespace dicehall::lua
