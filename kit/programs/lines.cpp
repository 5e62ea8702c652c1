#include "kit/programs/lines.hpp"

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/ranges.h>

namespace dicehall {
namespace {

using message::WholeMove;

/// Those that are listed, or else only its default.
std::vector<JsonValue> values_of(const std::string& action, const std::string& argument,
                                 const JsonValue& schema, const message::Turn& turn) {
  if (auto values = turn.choices_of(action, argument)) {
    if (schema.find("items")) {
      for (JsonValue& value : *values) value = JsonValue::of(std::vector{value});
    }
    return std::move(*values);
  }
  const JsonValue kind = schema.find_path("oneOf.0").value_or(schema);
  if (const auto listed = kind.find("enum")) return listed->items();
  if (const auto usual = kind.find("default")) return std::vector{*usual};
  return {};
}

/// A game in C++ may list no moves, and then they follow from its arguments.
std::vector<WholeMove> moves_of(const GameDescription::ActionKind& kind,
                                const message::Turn& turn) {
  constexpr std::size_t most = 1000;
  std::vector<WholeMove> moves = turn.moves_of(kind.action);
  if (!moves.empty()) return moves;
  moves = {{{kind.action}}};
  for (const auto& [argument, schema] : kind.arguments) {
    std::vector<WholeMove> longer;
    for (const JsonValue& value : values_of(kind.action, argument, schema, turn)) {
      for (const WholeMove& move : moves) {
        if (longer.size() < most) longer.push_back({move.action.with(argument, value)});
      }
    }
    moves = std::move(longer);
  }
  return moves;
}

JsonWriter begin_line(std::string_view type, const Sight& sight) {
  JsonWriter json(1024);
  json.begin_message(type).field("game", sight.game.name).field("table", sight.table);
  json.key("options").raw(sight.options).field("seat", sight.seat).key("state").raw(sight.state);
  return json;
}

/// A program with no JSON parser, such as the example in Java, searches the line for what it wants.
/// So the events come last, and none has the very text of SLOP's `"reversed":true` in `state`.
std::string finish_line(JsonWriter& json, const Sight& sight) {
  json.key("events").raw(
      boost::replace_all_copy(sight.events, R"("reversed":)", R"("reversed": )"));
  return json.end_object().take();
}

}  // namespace

void UntoldEvents::add(std::string events) {
  if (!events.empty()) moves_.push_back(std::move(events));
  if (moves_.size() > max_moves) moves_.pop_front();
}

std::string UntoldEvents::take() {
  std::string list = fmt::format("[{}]", fmt::join(moves_, ","));
  moves_.clear();
  return list;
}

std::optional<Action> forced_action(const GameDescription& game, const message::Turn& turn) {
  const auto* only = turn.actions.size() == 1 ? game.action(turn.actions.front()) : nullptr;
  if (only == nullptr) return {};
  if (only->arguments.empty()) return Action{only->action};
  const auto moves = turn.moves_of(only->action);
  return moves.size() == 1 ? std::optional(moves.front().action) : std::nullopt;
}

std::string decide_line(const Sight& sight, const message::Turn& turn,
                        const std::optional<std::vector<int>>& cup) {
  JsonWriter json = begin_line("decide", sight);
  json.optional_field("cup", cup).field("actions", turn.actions);
  if (!turn.choices.empty()) json.field("choices", turn.choices);
  json.key("moves").begin_array();
  for (const std::string& action : turn.actions) {
    const auto* kind = sight.game.action(action);
    for (const WholeMove& move :
         kind != nullptr ? moves_of(*kind, turn) : std::vector<WholeMove>()) {
      move.action.write_fields(json.begin_object());
      json.optional_field("points", move.points).end_object();
    }
  }
  return finish_line(json.end_array(), sight);
}

std::string end_line(const Sight& sight, const message::Outcome& outcome) {
  JsonWriter json = begin_line("end", sight);
  return finish_line(json.field("outcome", outcome), sight);
}

message::Outcome forfeit_by(Seat loser, std::size_t seats) {
  message::Outcome outcome{.reason = Ending::forfeited};
  std::ranges::remove_copy(first_seats(seats), std::back_inserter(outcome.winners), loser);
  return outcome;
}

}  // namespace dicehall
