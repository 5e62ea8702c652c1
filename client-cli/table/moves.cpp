#include "client-cli/table/moves.hpp"

#include <algorithm>
#include <utility>

namespace dicehall::client {
namespace {

bool is_same_value(const JsonValue& one, const JsonValue& other) {
  if (!one.is_array() || !other.is_array()) return one == other;
  return std::ranges::is_permutation(one.items(), other.items());
}

std::vector<Parameter::Choice> choices_among(const TableView& view, const Parameter& argument,
                                             const std::vector<message::WholeMove>& moves) {
  std::vector<Parameter::Choice> choices;
  for (const auto& move : moves) {
    const JsonValue& value = move.action[argument.name];
    if (std::ranges::count(choices, value, &Parameter::Choice::value) != 0) continue;
    auto& label = choices.emplace_back(Parameter::Choice{value}).label;
    if (has_format(argument.schema, "seat")) label = view.name(Seat::read(value));
    if (const auto* row =
            has_format(argument.schema, "row") ? view.description.row(value.text()) : nullptr)
      label = row->title;
  }
  if (has_format(argument.schema, "face"))
    std::ranges::sort(choices, {}, [](const auto& choice) { return choice.value.integer(); });
  return choices;
}

}  // namespace

std::string argument_of(const TableView& view, std::string_view action, std::string_view format) {
  const auto* kind = view.description.action(action);
  if (kind == nullptr) return "";
  const auto found = std::ranges::find_if(
      kind->arguments, [&](const auto& one) { return has_format(one.second, format); });
  return found == kind->arguments.end() ? "" : found->first;
}

std::vector<message::WholeMove> moves_like(const TableView& view, const Action& begun) {
  if (view.my_turn() == nullptr) return {};
  auto moves = view.my_turn()->moves_of(begun.name);
  for (const auto& given : begun.arguments) {
    std::erase_if(moves, [&](const auto& move) {
      return !is_same_value(move.action[given.first], given.second);
    });
  }
  return moves;
}

std::vector<Parameter> arguments_of(const TableView& view, const Action& begun) {
  const GameDescription::ActionKind* kind = view.description.action(begun.name);
  if (kind == nullptr) return {};
  const auto moves = moves_like(view, begun);
  std::vector<Parameter> arguments;
  for (const auto& [key, schema] : kind->arguments) {
    Parameter& argument = arguments.emplace_back(key, schema);
    if (view.my_turn() == nullptr) continue;
    if (!moves.empty()) argument.choices = choices_among(view, argument, moves);
    for (const message::Choices& listed : view.my_turn()->choices) {
      if (listed.action == begun.name && listed.argument == key) argument.choices = listed.values;
    }
  }
  return arguments;
}

std::vector<Offer> offers_of(const TableView& view, const message::Turn* turn,
                             std::string_view format) {
  if (turn == nullptr) return {};
  std::vector<Offer> offers;
  for (const std::string& action : turn->actions) {
    const std::string name = argument_of(view, action, format);
    if (name.empty()) continue;
    for (const auto& move : turn->moves_of(action)) offers.push_back({move, move.action[name]});
  }
  return offers;
}

bool takes_all(const JsonValue& places, const std::set<int>& picked) {
  const std::vector<int> taken = places.integers();
  return std::ranges::includes(std::set(taken.begin(), taken.end()), picked);
}

std::set<int> pickable_places(const TableView& view) {
  std::set<int> places;
  for (const Offer& offer : offers_of(view, view.my_turn(), "places")) {
    for (const int place : offer.value.integers()) places.insert(place);
  }
  return places;
}

std::set<int> held_places(const TableView& view) {
  const auto& [seq, thrown, sides, cause] = view.last_roll;
  if (!cause) return {};
  const auto given = cause->action.arguments.find(argument_of(view, cause->action.name, "places"));
  if (given == cause->action.arguments.end()) return {};
  const std::vector<int> places = given->second.integers();
  if (view.numbers_at(view.looks().dice).size() != thrown.size() + places.size()) return {};
  return {places.begin(), places.end()};
}

std::set<int> own_held_places(const TableView& view) {
  std::set<int> places = held_places(view);
  const std::set<int> pickable = pickable_places(view);
  std::erase_if(places, [&](int place) {
    return view.last_roll.cause->seat != view.seat || !pickable.contains(place);
  });
  return places;
}

std::vector<int> faces_at(const TableView& view, const std::vector<int>& places) {
  const std::vector<int> dice = view.numbers_at(view.looks().dice);
  std::vector<int> faces;
  for (const int place : places) {
    if (place >= 0 && place < std::ssize(dice)) faces.push_back(dice[place]);
  }
  return faces;
}

void Selection::follow(const TableView& view) {
  const std::pair now(view.my_turn() != nullptr ? view.my_turn()->step : -1, view.last_roll.seq);
  if (std::exchange(position_, now) == now) return;
  places = own_held_places(view);
  row.clear();
}

void Selection::toggle(int place, const TableView& view) {
  if (pickable_places(view).contains(place) && places.erase(place) == 0) places.insert(place);
  row.clear();
}

void Selection::move_row(bool is_down, const TableView& view) {
  const auto offers = offers_of(view, view.my_turn(), "row");
  std::vector<std::string> open;
  for (const auto& one : view.looks().rows) {
    if (std::ranges::count(offers, JsonValue::of(one.row), &Offer::value) != 0)
      open.push_back(one.row);
  }
  if (!is_down) std::ranges::reverse(open);
  const auto at = std::ranges::find(open, row);
  if (!open.empty()) row = at == open.end() || at + 1 == open.end() ? open.front() : *(at + 1);
}

Action Selection::begin(const std::string& action, const TableView& view) const {
  Action begun{action};
  if (const std::string name = argument_of(view, action, "places"); !name.empty())
    begun = begun.with(name, std::vector(places.begin(), places.end()));
  if (const std::string name = argument_of(view, action, "row"); !name.empty())
    begun = begun.with(name, row);
  return begun;
}

}  // namespace dicehall::client
