#include "server/games/game.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/json/json_schema.hpp"
#include "common/text/text.hpp"
#include "server/games/random_action.hpp"

namespace dicehall {
namespace {

void require_among_choices(const JsonValue& argument, const std::vector<Choice>& choices) {
  for (const JsonValue& value : argument.is_array() ? argument.items() : std::vector{argument}) {
    if (std::ranges::count(choices, value, &Choice::value) != 0) continue;
    std::vector<std::string> allowed;
    allowed.reserve(choices.size());
    for (const Choice& choice : choices) allowed.push_back(choice.value.dump());
    throw Refusal(ErrorCode::illegal_action,
                  fmt::format("{} cannot be chosen now; you may choose from: {}",
                              printable(value.dump(), 40), fmt::join(allowed, ", ")));
  }
}

}  // namespace

JsonValue GameSetup::option(std::string_view name) const {
  const auto value = given.find(name);
  return value ? *value : type.options_schema["properties"][name]["default"];
}

Game::Game(const GameSetup& setup)
    : statistics_(setup.type.statistics, setup.seats), type_(&setup.type) {
  JsonWriter json;
  write_with_defaults(json, setup.given, setup.type.options_schema);
  options_ = json.take();
  options_.shrink_to_fit();
}

void Game::play(Seat seat, const Action& action, Dice& dice, JsonWriter& events) {
  if (std::ranges::count(actions(seat), action.name) == 0) throw refusal_of(seat, action);
  check_arguments(seat, action);
  dice.may_shake_ = type_->cups;
  act(seat, action, dice, events);
  ++actions_played_;
}

Refusal Game::refusal_of(Seat seat, const Action& action) const {
  const auto allowed = actions(seat);
  if (allowed.empty()) return {ErrorCode::not_your_turn, "it is not your turn"};
  return {ErrorCode::illegal_action, fmt::format("{} is not allowed now; you may: {}",
                                                 in_quotes(action.name), fmt::join(allowed, ", "))};
}

void Game::check_arguments(Seat seat, const Action& action) const {
  const auto* kind = type_->action(action.name);
  invariant(kind != nullptr, "game.json lists every action");
  for (const auto& [key, value] : action.arguments) {
    if (std::ranges::count(kind->arguments, key, [](auto& known) { return known.first; }) != 0)
      continue;
    throw Refusal(ErrorCode::bad_request, fmt::format("`{}` is not a known field of the action {}",
                                                      printable(key, 40), action.name));
  }
  for (const auto& [key, schema] : kind->arguments) {
    if (!action.arguments.contains(key) && has_format(schema, "places")) continue;
    require_fit(action[key], schema);
    if (const auto allowed = choices(seat, action.name, key))
      require_among_choices(action[key], *allowed);
  }
}

message::Turn Game::turn_of(Seat seat) const {
  const auto names = actions(seat);
  message::Turn turn{.seat = seat, .actions = {names.begin(), names.end()}};
  for (const auto& kind : type_->actions) {
    if (kind.arguments.empty() || std::ranges::count(names, kind.action) == 0) continue;
    for (const auto& [key, schema] : kind.arguments) {
      if (const auto values = choices(seat, kind.action, key))
        turn.choices.push_back({kind.action, key, {values->begin(), values->end()}});
    }
  }
  if (std::string moves = listed_moves(seat); !moves.empty()) turn.moves.emplace(std::move(moves));
  return turn;
}

/// A log must replay, and so the chance of a blind strategy is a hash of the position.
std::optional<Action> Game::house_move(Seat seat, std::string_view strategy, const Policy* policy,
                                       std::span<const int> cup) const {
  if (!type_->strategy(strategy)->blind)
    return type_->cups ? choose_by_cup(seat, strategy, cup) : choose(seat, strategy, policy);
  JsonWriter position;
  write_state(position.value(actions_played_));
  const Bytes32 hash = sha256(position.take());
  std::minstd_rand random(hash[0] << 16U | hash[1] << 8U | hash[2]);
  return RandomActions(*type_, random).legal(turn_of(seat));
}

Action Game::time_out(Seat seat, Dice& dice, JsonWriter& events) {
  const auto action = house_move(seat, type_->strategies.front().strategy, nullptr, {});
  invariant(action.has_value(), "the first strategy has a move for a seat that is awaited");
  play(seat, *action, dice, events);
  return *action;
}

void Game::save(JsonWriter& json) const {
  write_state(json.begin_object().key("state"));
  save_fields(json);
  json.field("statistics", statistics_).field("actions", actions_played_).end_object();
}

void Game::restore(const JsonValue& saved) {
  if (const auto actions = saved.find("actions")) actions_played_ = actions->integer(0);
  load(saved);
  statistics_.restore(saved["statistics"]);
}

void Game::invariant(bool holds, const char* statement, std::source_location where) {
  if (holds) return;
  const std::string_view file = where.file_name();
  throw std::logic_error(fmt::format("{}:{}: it no longer holds that {}",
                                     file.substr(file.rfind('/') + 1), where.line(), statement));
}

GameType::GameType(const GameDescription& description, GameCode its_code)
    : GameDescription(description),
      code(its_code),
      options_schema(options.value_or(JsonValue::parse(R"({"properties":{}})"))) {}

std::unique_ptr<Game> GameType::create(const JsonValue& given, std::size_t seat_count,
                                       std::optional<int> rules_version) const {
  std::vector<std::string_view> names;
  for (const auto& [key, schema] : options_schema["properties"].members()) names.push_back(key);
  given.allow_only(names);
  for (const auto& [key, value] : given.members()) {
    if (!value.is_null()) require_fit(value, options_schema["properties"][key]);
  }
  return code.make({*this, given, seat_count, rules_version.value_or(version)});
}

void GameType::fit_practice(Practice& practice, std::size_t seat_count) const {
  if (code.fit_practice != nullptr) return code.fit_practice(practice, seat_count);
  if (practice.scripts.size() > seat_count)
    throw Refusal(ErrorCode::bad_request, "`practice.dice` has more lists than there are seats");
  for (const auto& faces : practice.scripts) {
    for (const int die : faces) {
      if (die >= 1 && die <= most_sides()) continue;
      throw Refusal(
          ErrorCode::bad_request,
          fmt::format("`practice.dice` holds {}, but a die shows 1 to {}", die, most_sides()));
    }
  }
}

}  // namespace dicehall
