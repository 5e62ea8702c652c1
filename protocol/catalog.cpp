#include "protocol/catalog.hpp"

#include <algorithm>

#include "protocol/seat.hpp"

namespace dicehall {
namespace {

bool is_set(const JsonValue& object, std::string_view flag) {
  const auto value = object.find(flag);
  return value && value->boolean();
}

template <class T>
const T* named(const std::vector<T>& items, std::string_view name) {
  const auto found = std::ranges::find(items, name, &T::name);
  return found == items.end() ? nullptr : &*found;
}

GameDescription::Strategy read_strategy(const JsonValue& json) {
  GameDescription::Strategy strategy{.name = json["strategy"].text(),
                                     .description = json["description"].text(),
                                     .is_solved = is_set(json, "solved")};
  if (const auto seats = json.find("seats")) strategy.seats = seats->integer(1, max_seats);
  return strategy;
}

GameDescription::ActionKind read_action(const JsonValue& json) {
  GameDescription::ActionKind action{.name = json["action"].text(),
                                     .title = json["title"].text(),
                                     .is_clock_only = is_set(json, "clock_only")};
  if (const auto description = json.find("description")) action.description = description->text();
  if (const auto arguments = json.find("arguments")) {
    for (const auto& [key, schema] : arguments->members())
      action.arguments.emplace_back(key, schema);
  }
  return action;
}

}  // namespace

GameDescription::GameDescription(const JsonValue& entry)
    : json(entry),
      name(entry["game"].text()),
      title(entry["title"].text()),
      min_seats(entry["seats"]["min"].integer(1, dicehall::max_seats)),
      max_seats(entry["seats"]["max"].integer(min_seats, dicehall::max_seats)),
      default_seats(entry["seats"]["default"].integer(min_seats, max_seats)),
      drop_in(is_set(entry, "drop_in")),
      rated(entry["rated"].boolean()) {
  if (const auto given = entry.find("version")) version = given->integer<int>(1);
  for (const JsonValue& one : entry["strategies"].items()) strategies.push_back(read_strategy(one));
  for (const JsonValue& one : entry["actions"].items()) actions.push_back(read_action(one));
  if (strategies.empty()) entry["strategies"].refuse("needs one, to play for the clock");
}

const GameDescription::Strategy* GameDescription::strategy(std::string_view wanted) const {
  return named(strategies, wanted);
}

const GameDescription::ActionKind* GameDescription::action(std::string_view wanted) const {
  return named(actions, wanted);
}

Catalog::Catalog(const JsonValue& message) : json(message) {
  for (const JsonValue& entry : message["games"].items()) games.emplace_back(entry);
}

const GameDescription* Catalog::find(std::string_view name) const {
  return named(games, name);
}

}  // namespace dicehall
