#include "client-cli/plain/typed_move.hpp"

#include <algorithm>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client-cli/table/moves.hpp"
#include "common/files/text_file.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

std::string action_meant(const TableView& view, const std::string& verb) {
  if (const std::string* whole = action_called(view.description, verb)) return *whole;
  std::vector<std::string> begun = view.my_turn()->actions;
  const auto differs = [&](const auto& name) { return !ascii_lowercase(name).starts_with(verb); };
  if (std::ranges::all_of(begun, differs)) {
    // So that the refusal names the action in full.
    begun.clear();
    for (const auto& action : view.description.actions) {
      if (!action.clock_only) begun.push_back(action.action);
    }
  }
  std::erase_if(begun, differs);
  if (begun.size() > 1) throw BadInput(fmt::format("Which one: {}?", fmt::join(begun, " or ")));
  return begun.empty() ? verb : begun.front();
}

JsonValue read_argument(const Parameter& argument, const std::string& typed) {
  if (typed.empty() && argument.usual) return *argument.usual;
  if (typed.empty())
    throw BadInput(fmt::format("{} is missing: give {}.", argument.title, argument.legal_text()));
  try {
    return argument.read(typed);
  } catch (const BadInput& bad) {
    throw BadInput(fmt::format("{}: {}.", argument.title, bad.what()));
  }
}

bool is_places(const std::pair<std::string, JsonValue>& argument) {
  return has_format(argument.second, "places");
}

/// Dice come last, since they take the rest of the line.
auto in_typing_order(const GameDescription::ActionKind& action) {
  std::vector arguments(action.arguments.begin(), action.arguments.end());
  std::ranges::stable_partition(arguments, std::not_fn(is_places));
  return arguments;
}

/// Such as "1 5 (150), 1 (100)", or how to type them where nothing sets them apart.
std::string legal_values_text(const TableView& view, const Action& begun,
                              const Parameter& argument) {
  const bool are_dice = has_format(argument.schema, "places");
  std::vector<std::string> values;
  for (const auto& [action, points] : moves_like(view, begun)) {
    if (!points || action.arguments.size() != begun.arguments.size() + 1) continue;
    std::vector<int> faces =
        are_dice ? faces_at(view, action[argument.name].integers()) : std::vector<int>();
    std::ranges::sort(faces);
    const std::string value = fmt::format(
        "{} ({})", argument.text_of(are_dice ? JsonValue::of(faces) : action[argument.name]),
        *points);
    if (std::ranges::count(values, value) == 0) values.push_back(value);
  }
  if (!values.empty()) return fmt::format("{}", fmt::join(values, ", "));
  if (!are_dice) return argument.offer_text();
  const std::set<int> held = own_held_places(view);
  return fmt::format("faces, as in `{} 6 6`, or none [{}]", begun.name,
                     value_text(JsonValue::of(faces_at(view, {held.begin(), held.end()}))));
}

/// Without any, those that were held stay so.
JsonValue read_places(const TableView& view, const Action& begun, const Parameter& argument,
                      const std::string& typed) {
  const std::set<int> held = own_held_places(view);
  std::vector<int> faces =
      typed.empty() ? faces_at(view, {held.begin(), held.end()}) : std::vector<int>();
  for (const std::string_view word : split(typed, " \t,")) {
    if (ascii_lowercase(word) == "none") continue;
    const std::size_t digits = view.last_roll.sides < 10 ? 1 : word.size();
    for (std::size_t at = 0; at < word.size(); at += digits)
      faces.push_back(static_cast<int>(parse_integer(word.substr(at, digits)).value_or(0)));
  }
  for (const auto& move : moves_like(view, begun)) {
    const JsonValue& places = move.action[argument.name];
    if (std::ranges::is_permutation(faces_at(view, places.integers()), faces)) return places;
  }
  throw BadInput(fmt::format(
      "{}. Give {}.",
      typed.empty()
          ? argument.title + " is missing"
          : fmt::format("You cannot {} {} now", ascii_lowercase(argument.title), in_quotes(typed)),
      legal_values_text(view, begun, argument)));
}

Parameter parameter_of(const TableView& view, const Action& begun, const std::string& name) {
  const auto all = arguments_of(view, begun);
  return *std::ranges::find(all, name, &Parameter::name);
}

}  // namespace

Action typed_action(const TypedCommand& typed, const TableView& view) {
  if (view.my_turn() == nullptr) return {typed.verb};
  Action action{action_meant(view, typed.verb)};
  const auto* kind = view.description.action(action.name);
  if (kind == nullptr || !view.my_turn()->allows(action.name)) return action;
  if (const auto only = moves_like(view, action); only.size() == 1 && typed.rest.empty())
    return only[0].action;
  std::string unread = typed.rest;
  for (const auto& [name, schema] : in_typing_order(*kind)) {
    const bool is_last = action.arguments.size() + 1 == kind->arguments.size();
    const std::size_t end =
        is_last ? unread.size() : std::min(unread.find_first_of(" \t"), unread.size());
    const std::string own = unread.substr(0, end);
    unread = boost::trim_copy(unread.substr(end));
    const Parameter argument = parameter_of(view, action, name);
    action.arguments.emplace(name, has_format(schema, "places")
                                       ? read_places(view, action, argument, own)
                                       : read_argument(argument, own));
  }
  if (!unread.empty()) throw BadInput(fmt::format("Nothing goes after `{}`.", action.name));
  return action;
}

std::string arguments_text(const TableView& view, const std::string& action) {
  std::string text;
  for (const Parameter& argument : arguments_of(view, {action}))
    text += fmt::format("    {}: {}\n", boost::to_upper_copy(argument.name),
                        legal_values_text(view, {action}, argument));
  return text;
}

std::string usage_of(const GameDescription::ActionKind& action) {
  std::string usage = action.action;
  for (const auto& [name, schema] : in_typing_order(action))
    usage += ' ' + boost::to_upper_copy(name) + (Parameter(name, schema).is_list() ? ",..." : "");
  return usage;
}

}  // namespace dicehall::client
