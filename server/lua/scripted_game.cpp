// A Game whose rules are a script's. Between moves it is only text.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/text.hpp"
#include "protocol/events.hpp"
#include "server/lua/move_list.hpp"
#include "server/lua/turn.hpp"

namespace dicehall::lua {
namespace {

constexpr std::size_t max_state_bytes = 16 << 10;
constexpr std::int64_t max_turns = 10'000;
/// For a game whose turn never passes.
constexpr std::int64_t max_actions = 100'000;

struct Result {
  IfAny<BySeat<Seat>> winners;
  IfAny<BySeat<std::optional<int>>> scores;
};
BOOST_DESCRIBE_STRUCT(Result, (), (winners, scores))

/// A state, and all that follows from it.
struct Position {
  std::string state;
  std::int64_t turns = 0;
  std::vector<Offer> offers;
  std::unique_ptr<Result> result;
  bool is_drawn = false;  ///< By running too long.
};

class ScriptedGame final : public Game {
 public:
  explicit ScriptedGame(const GameSetup& setup)
      : Game(setup), type_(static_cast<const ScriptedType&>(setup.type)), seats_(setup.seats) {
    Sandbox::run(*type_.script, [this](Sandbox& sandbox) {
      lua_State* lua = sandbox.lua();
      lua_getfield(lua, Sandbox::game_index, "setup");
      lua_pushinteger(lua, static_cast<lua_Integer>(seats_));
      push_options(lua);
      sandbox.call("setup", 2);
      if (lua_istable(lua, -1) && !turn_in(lua, -1)) {
        lua_pushinteger(lua, 1);
        lua_setfield(lua, -2, "turn");
      }
      position_ = examine(sandbox, finish_state(sandbox), 0, 0);
      if (over()) throw ScriptError("it says that the game is over before it has begun");
    });
  }

  bool over() const override { return position_.result != nullptr; }
  std::vector<Seat> winners() const override {
    return over() ? position_.result->winners : Result().winners;
  }
  std::vector<std::optional<int>> scores() const override {
    return over() ? position_.result->scores : Result().scores;
  }
  void write_state(JsonWriter& json) const override { json.raw(position_.state); }

  bool awaits(Seat seat) const override {
    return std::ranges::count(position_.offers, seat, &Offer::seat) != 0;
  }

  std::vector<std::string_view> actions(Seat seat) const override {
    std::vector<std::string_view> names;
    for (const Offer& offer : position_.offers) {
      if (offer.seat == seat) names.emplace_back(type_.actions[offer.action].action);
    }
    return names;
  }

  std::string listed_moves(Seat seat) const override {
    JsonWriter json;
    json.begin_array();
    for (const Offer& offer : position_.offers) {
      if (offer.seat == seat && !offer.moves.empty()) json.raw(offer.moves);
    }
    return json.size() == 1 ? "" : json.end_array().take();
  }

  std::optional<Action> choose(Seat seat, std::string_view strategy,
                               const Policy* /*policy*/) const override {
    return choose_by_cup(seat, strategy, {});
  }

  std::optional<Action> choose_by_cup(Seat seat, std::string_view strategy,
                                      std::span<const int> cup) const override {
    std::optional<Action> chosen;
    Sandbox::run(*type_.script, [&](Sandbox& sandbox) {
      lua_State* lua = sandbox.lua();
      const JsonValue state = JsonValue::parse(position_.state);
      push_moves(sandbox, state, seat);
      const int moves = lua_gettop(lua);
      if (lua_rawlen(lua, moves) == 1) {
        lua_rawgeti(lua, moves, 1);
      } else {
        if (lua_getfield(lua, Sandbox::game_index, "strategies") != LUA_TTABLE)
          throw ScriptError("`strategies` is gone");
        lua_rawgeti(lua, -1, 1 + (type_.strategy(strategy) - type_.strategies.data()));
        lua_getfield(lua, -1, "choose");
        type_.state_shape.push(lua, state);
        lua_pushvalue(lua, moves);
        push_options(lua);
        lua_pushinteger(lua, static_cast<lua_Integer>(seat.index) + 1);
        Shape().push(lua, JsonValue::of(std::vector(cup.begin(), cup.end())));
        sandbox.call("choose", 5);
      }
      chosen = pop_move(lua, type_, seats_);
      if (!find_move(type_, position_.offers, seat, *chosen))
        throw ScriptError("it must return one of the moves that it is given");
    });
    return chosen;
  }

 private:
  void act(Seat seat, const Action& action, Dice& dice, JsonWriter& events) override {
    const auto move = find_move(type_, position_.offers, seat, action);
    if (!move) throw refusal_of_move(turn_of(seat), action);
    Statistics counted = statistics_;
    Position next;
    Sandbox::run(*type_.script, [&](Sandbox& sandbox) {
      lua_State* lua = sandbox.lua();
      type_.state_shape.push(lua, JsonValue::parse(position_.state));
      const int state = lua_gettop(lua);
      const auto turn_before = turn_in(lua, state);
      Turn turn(sandbox, {type_, seats_, seat, action.name, dice, events, counted});
      lua_getfield(lua, Sandbox::game_index, "play");
      lua_pushvalue(lua, state);
      push_move(lua, type_, *move);
      turn.push(state);
      push_options(lua);
      lua_setfield(lua, -2, "options");
      sandbox.call("play", 3);
      if (lua_istable(lua, -1) && lua_rawequal(lua, -1, state) == 0)
        throw ScriptError("it must change the state that it is given, and not return another");
      const bool has_passed = turn.has_passed() || turn_in(lua, state) != turn_before;
      lua_settop(lua, state);
      next = examine(sandbox, finish_state(sandbox), position_.turns + (has_passed ? 1 : 0),
                     actions_played() + 1);
    });
    position_ = std::move(next);
    statistics_ = std::move(counted);
    for (const Seat winner : winners()) events.value(event::Won{{winner}});
    if (position_.is_drawn) events.value(event::Drawn{position_.turns});
  }

  void save_fields(JsonWriter& json) const override { json.field("turns", position_.turns); }

  void load(const JsonValue& saved) override {
    Sandbox::run(*type_.script, [&](Sandbox& sandbox) {
      position_ =
          examine(sandbox, saved["state"].dump(), saved["turns"].integer(0), actions_played());
    });
  }

  /// From the text, so that a game that has been saved and loaded goes on just the same.
  Position examine(Sandbox& sandbox, std::string text, std::int64_t turns,
                   std::int64_t actions) const {
    lua_State* lua = sandbox.lua();
    const JsonValue state = JsonValue::parse(text);
    Position position{.state = std::move(text), .turns = turns};
    lua_getfield(lua, Sandbox::game_index, "simultaneous");
    const bool is_for_all = lua_toboolean(lua, -1) != 0;
    if (state["turn"].integer() >= std::ssize(first_seats(seats_)))
      throw ScriptError(fmt::format("state.turn must be a seat, from 1 to {}", seats_));
    position.result = result_of(sandbox, state);
    position.is_drawn = !position.result && (turns >= max_turns || actions >= max_actions);
    if (position.is_drawn) position.result = std::make_unique<Result>();
    if (position.result) return position;
    for (const Seat seat : first_seats(seats_)) {
      if (!is_for_all && seat != Seat::read(state["turn"])) continue;
      push_moves(sandbox, state, seat);
      pop_offers(lua, type_, seats_, seat, position.offers);
    }
    if (position.offers.empty())
      throw ScriptError("there is no move, but `result` says that the game goes on");
    return position;
  }

  /// Null while the game goes on.
  std::unique_ptr<Result> result_of(Sandbox& sandbox, const JsonValue& state) const {
    static const Shape shape = Shape::of_fields(
        JsonValue::parse(R"({"winners?":"SeatList","scores?":{"items":"Integer"}})"));
    lua_State* lua = sandbox.lua();
    lua_getfield(lua, Sandbox::game_index, "result");
    type_.state_shape.push(lua, state);
    push_options(lua);
    sandbox.call("result", 2);
    if (lua_toboolean(lua, -1) == 0) return nullptr;
    JsonWriter json;
    shape.pop(lua, json, "the result");
    const JsonValue given = JsonValue::parse(json.take());
    auto result = std::make_unique<Result>(read_as<Result>(given, Unknown::refused));
    const auto& scores = result->scores;
    if (given.find("scores") && scores.size() != seats_)
      throw ScriptError("`scores` must have one for each seat");
    BySeat<Seat> winners;
    for (const Seat seat : first_seats(seats_)) {
      const bool leads = !scores.empty() && scores[seat.index] == std::ranges::max(scores);
      if (given.find("winners") ? std::ranges::count(result->winners, seat) != 0 : leads)
        winners.push_back(seat);
    }
    if (winners.size() < result->winners.size())
      throw ScriptError("`winners` must be seats of this table, each once");
    result->winners = winners;
    return result;
  }

  /// Without a function `moves`, every action is legal.
  void push_moves(Sandbox& sandbox, const JsonValue& state, Seat seat) const {
    lua_State* lua = sandbox.lua();
    if (lua_getfield(lua, Sandbox::game_index, "moves") == LUA_TNIL) {
      std::vector<std::string> names;
      names.reserve(type_.actions.size());
      for (const auto& kind : type_.actions) names.push_back(kind.action);
      Shape().push(lua, JsonValue::of(names));
    } else {
      type_.state_shape.push(lua, state);
      push_options(lua);
      lua_pushinteger(lua, static_cast<lua_Integer>(seat.index) + 1);
      sandbox.call("moves", 3);
    }
    spell_out_moves(lua);
  }

  void push_options(lua_State* lua) const {
    options_ == "{}" ? lua_newtable(lua) : Shape().push(lua, JsonValue::parse(options_));
  }

  /// It is on top of the stack. Nothing else goes on to `examine`, since no more would be saved.
  std::string finish_state(Sandbox& sandbox) const {
    JsonWriter json;
    type_.state_shape.pop(sandbox.lua(), json, "state");
    if (json.size() > max_state_bytes) throw ScriptError("the state is larger than 16 KiB");
    sandbox.run_file();
    std::string text = json.take();
    text.shrink_to_fit();
    return text;
  }

  const ScriptedType& type_;
  std::size_t seats_;
  Position position_;
};

}  // namespace

std::unique_ptr<Game> make_scripted_game(const GameSetup& setup) {
  return std::make_unique<ScriptedGame>(setup);
}

}  // namespace dicehall::lua
