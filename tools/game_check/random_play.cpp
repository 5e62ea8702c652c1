#include "tools/game_check/random_play.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/count_of.hpp"
#include "server/games/built_in_catalog.hpp"
#include "server/lua/sandbox.hpp"

namespace dicehall {
namespace {

void require(bool holds, const std::string& fault) {
  if (!holds) throw std::runtime_error(fault);
}

std::string saved(const GuardedGame& game) {
  JsonWriter json;
  game.save(json);
  return json.take();
}

/// As a script has it.
std::string move_text(const GameType& type, const Action& action) {
  std::string text = action.name;
  for (const auto& [name, schema] : type.action(action.name)->arguments) {
    const JsonValue& value = action[name];
    std::vector<int> places = has_format(schema, "places") ? value.integers() : std::vector<int>();
    for (int& place : places) ++place;
    text += fmt::format(" {}={}", name,
                        has_format(schema, "places") ? fmt::format("{{{}}}", fmt::join(places, ","))
                        : has_format(schema, "seat") ? std::to_string(value.integer() + 1)
                                                     : value.dump());
  }
  return text;
}

}  // namespace

RandomPlay::RandomPlay(const GameType& type, unsigned seed, std::optional<std::string> strategy)
    : random_(seed),
      strategy_(std::move(strategy)),
      setup_(plan_table(type)),
      table_(setup_, "p0", sha256(std::to_string(seed)), {}),
      replayed_(setup_, "p0", {}, {}),
      narrator_(built_in_catalog(), &type, joined()) {}

TableSetup RandomPlay::plan_table(const GameType& type) {
  TableSetup setup{.type = &type,
                   .options = strategy_ ? JsonValue::parse("{}") : any_options(type)};
  const std::size_t seats =
      strategy_ ? type.strategy(*strategy_)->seats.value_or(type.seats.default_).value
                : type.min_seats + random_() % (type.max_seats - type.min_seats + 1);
  for (const Seat seat : first_seats(seats)) {
    const std::string number = std::to_string(seat.index + 1);
    setup.seats.emplace_back(Occupant{{"p" + number, "Seat " + number}});
  }
  return setup;
}

/// The defaults or one of the `examples`. A script's options do not depend on each other, so any
/// do.
JsonValue RandomPlay::any_options(const GameType& type) {
  if (const auto examples = type.options_schema.find("examples")) {
    const std::size_t drawn = random_() % (examples->size() + 1);
    if (drawn < examples->size()) return examples->items()[drawn];
  }
  JsonWriter json;
  json.begin_object();
  for (const auto& [name, schema] : type.options_schema["properties"].members()) {
    if (type.script != nullptr && random_() % 2 == 0)
      json.field(name, RandomActions(type, random_).value_for(schema, {}));
  }
  return JsonValue::parse(json.end_object().take());
}

JsonValue RandomPlay::move() {
  const GuardedGame& game = table_.game();
  std::vector<Seat> waiting;
  std::ranges::copy_if(table_.seats(), std::back_inserter(waiting),
                       [&](Seat seat) { return !game.ask(&Game::actions, seat).empty(); });
  require_no_fault();
  require(!waiting.empty(), "the game is not over, but nobody may act");
  const Seat seat = waiting[random_() % waiting.size()];
  const auto& strategies = setup_.type->strategies;
  const auto& anyone = strategies[random_() % strategies.size()];
  std::string update;
  if (!strategy_ && game.ask(&Game::awaits, seat) && random_() % 4 == 0) {
    note_move(seat, "runs out of time");
    update = table_.time_out(seat, {});
  } else {
    const bool may_ask = strategy_ || (random_() % 2 == 0 && !anyone.seats);
    const auto chosen = may_ask
                            ? game.ask(&Game::house_move, seat, strategy_.value_or(anyone.strategy),
                                       nullptr, table_.cup_of(seat))
                            : std::nullopt;
    require_no_fault();
    const Action action = chosen ? *chosen : actions_.legal(game.ask(&Game::turn_of, seat));
    note_move(seat, move_text(*setup_.type, action));
    update = table_.act(seat, {action, {}, Entropy{std::to_string(random_())}}, {});
  }
  require_no_fault();
  JsonValue parsed = JsonValue::parse(update);
  for (const JsonValue& event : parsed["events"].items()) {
    const std::string told = narrator_.tell(event);
    require(!told.empty() || setup_.type->script != nullptr, "no sentence tells " + event.dump());
    latest_moves_.back() += "  " + told;
  }
  return parsed;
}

void RandomPlay::move_with_care() {
  const lua::Sandbox::Vigilance vigilance;
  try_what_is_not_listed();
  const JsonValue update = move();
  // An update, and a game's part of the common events, are written by hand.
  for (const JsonValue& event : read_as<message::Update>(update, Unknown::refused).events)
    read_one_of<event::OfTable>(event, Unknown::refused);
  const auto verdict = checker_.check(update);
  require(
      verdict.mark != Verdict::Mark::failed,
      "an action may use the dice once, and tell a roll in one `rolled`, but " + verdict.problem);
  replayed_.redo(update, {});
  save_and_load();
}

void RandomPlay::save_and_load() const {
  const GuardedGame& game = table_.game();
  const std::string text = saved(game);
  GuardedGame fresh(*setup_.type, table_.options(), setup_.seats.size(), table_.rules_version());
  fresh.restore(JsonValue::parse(text));
  require(saved(fresh) == text, "`load` does not bring back " + text);
  for (const Seat seat : table_.seats()) {
    require(fresh.ask(&Game::actions, seat) == game.ask(&Game::actions, seat) &&
                fresh.ask(&Game::winners) == game.ask(&Game::winners),
            "something that play changes is not in " + text);
  }
}

void RandomPlay::try_what_is_not_listed() {
  const Seat seat{random_() % setup_.seats.size()};
  const auto& kinds = setup_.type->actions;
  Action action = actions_.named(kinds[random_() % kinds.size()].action);
  if (std::ranges::count(table_.game().ask(&Game::actions, seat), action.name) != 0)
    action = random_() % 2 == 0 ? action.with("no such argument", 1) : Action{"no such action"};
  require_no_fault();
  const std::string before = table_.snapshot();
  try {
    table_.act(seat, {action, {}, Entropy{"abc"}}, {});
  } catch (const Refusal&) {
    require(table_.snapshot() == before, "a refused action has changed the table");
    return;
  }
  require(false, action.name + " is accepted, but not listed");
}

void RandomPlay::note_move(Seat seat, const std::string& text) {
  constexpr std::size_t max_told = 20;
  if (latest_moves_.size() == max_told) latest_moves_.pop_front();
  latest_moves_.push_back(
      fmt::format("{:>4}. seat {}: {:<24}", table_.seq() + 1, seat.index + 1, text));
}

void RandomPlay::require_no_fault() const {
  if (const std::string* fault = table_.game().fault()) require(false, *fault);
}

std::string RandomPlay::story() const {
  std::string text = fmt::format("{}, with the options {}:\n",
                                 count_of(setup_.seats.size(), "seat"), table_.game().options());
  for (const std::string& line : latest_moves_)
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  return text + "The last good state, in which seats count from 0: " + table_.game().state();
}

}  // namespace dicehall
