#pragma once

#include <algorithm>
#include <random>

#include "protocol/action.hpp"
#include "protocol/catalog.hpp"

namespace dicehall {

/// Makes up actions from a game's description and a seat's entry in `waiting`, as a client could.
/// The clock's moves in stored logs depend on just how it draws.
template <class Random>
class RandomActions {
 public:
  using Choices = std::optional<std::vector<JsonValue>>;

  RandomActions(const GameDescription& game, Random& random) : game_(game), random_(random) {}

  Action legal(const message::Turn& turn) { return named(one_of(turn.actions), turn); }

  Action named(const std::string& name, const message::Turn& turn = {}) {
    if (const auto moves = turn.moves_of(name); !moves.empty()) return one_of(moves).action;
    Action action{name};
    const auto* kind = game_.action(name);
    if (kind == nullptr) throw std::logic_error("game.json does not list the action " + name);
    for (const auto& [key, schema] : kind->arguments)
      action.arguments.emplace(key, value_for(schema, turn.choices_of(name, key)));
    return action;
  }

  JsonValue value_for(const JsonValue& schema, const Choices& choices) {
    if (const auto kinds = schema.find("oneOf")) return value_for(one_of(kinds->items()), choices);
    if (schema.find("items")) return list_for(schema, choices);
    if (choices) return one_of(*choices);
    if (const auto listed = schema.find("enum")) return one_of(listed->items());
    if (schema["type"].text() == "boolean") return JsonValue::of(random_() % 2 == 0);
    if (schema["type"].text() == "string") return JsonValue::of("word");
    const auto least = bound(schema, "minimum", -5);
    const auto most = bound(schema, "maximum", 1'000'000'000);
    return JsonValue::of(
        one_of(std::vector{least, most, between(least, std::min(most, least + 9))}));
  }

 private:
  JsonValue list_for(const JsonValue& schema, const Choices& choices) {
    const auto least = bound(schema, "minItems", 0);
    std::vector<JsonValue> items;
    for (auto left = choices && choices->empty() ? 0 : between(least, schema["maxItems"].integer());
         left > 0 || std::ssize(items) < least; --left) {
      const JsonValue item = value_for(schema["items"], choices);
      if (!schema.find("uniqueItems") || std::ranges::count(items, item) == 0)
        items.push_back(item);
      if (left < -1000) throw std::logic_error("there are too few choices for " + schema.dump());
    }
    return JsonValue::of(items);
  }

  static std::int64_t bound(const JsonValue& schema, const char* keyword, std::int64_t otherwise) {
    return schema.find(keyword) ? schema[keyword].integer() : otherwise;
  }

  std::int64_t between(std::int64_t least, std::int64_t most) {
    return least + static_cast<std::int64_t>(random_() % (most - least + 1));
  }

  template <class T>
  T one_of(const std::vector<T>& items) {
    if (items.empty())
      throw std::logic_error("an action is listed, but has nothing to choose from");
    return items[random_() % items.size()];
  }

  const GameDescription& game_;
  Random& random_;
};

}  // namespace dicehall
