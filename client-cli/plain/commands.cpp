#include "client-cli/plain/commands.hpp"

#include <algorithm>
#include <utility>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

/// Removes the first word from `text`.
std::string take_word(std::string& text, std::string_view separators) {
  const std::size_t end = std::min(text.find_first_of(separators), text.size());
  std::string word = text.substr(0, end);
  text = boost::trim_copy(text.substr(std::min(end + 1, text.size())));
  return word;
}

const std::string* action_called(const GameDescription& game, const std::string& verb) {
  for (const auto& action : game.actions) {
    if (ascii_lowercase(action.action) == verb) return &action.action;
  }
  return nullptr;
}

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

}  // namespace

TypedCommand TypedCommand::parse(std::string_view line, std::string_view separators) {
  TypedCommand typed{.rest = std::string(boost::trim_copy(line))};
  typed.verb = printable(ascii_lowercase(take_word(typed.rest, separators)));
  return typed;
}

const UserCommand* TypedCommand::among(const UserCommands& commands,
                                       const GameDescription* game) const {
  if (game != nullptr && action_called(*game, verb) != nullptr) return nullptr;
  const std::string word = verb.substr(game != nullptr && verb.starts_with('/') ? 1 : 0);
  return command_called(commands, word == "q" || word == "exit" ? "quit" : word);
}

std::vector<std::string> TypedCommand::words() const {
  std::vector<std::string> all;
  for (const auto word : split(rest, " \t,")) all.push_back(printable(ascii_lowercase(word)));
  return all;
}

Action TypedCommand::to_action(const TableView& view) const {
  if (view.my_turn() == nullptr) return {verb};
  Action action{action_meant(view, verb)};
  if (!view.my_turn()->allows(action.name)) return action;
  const auto arguments = view.arguments_of(action.name);
  std::string unread = rest;
  for (const Parameter& argument : arguments) {
    const bool is_last = &argument == &arguments.back();
    const std::string typed = is_last ? std::exchange(unread, "") : take_word(unread, " \t");
    action.arguments.emplace(argument.name, read_argument(argument, typed));
  }
  if (!unread.empty()) throw BadInput(fmt::format("Nothing goes after `{}`.", action.name));
  return action;
}

std::string help_text(const UserCommands& commands, const GameDescription* game) {
  std::string text;
  for (const UserCommand& command : commands) {
    if (command.help.empty()) continue;
    const bool is_hidden = game != nullptr && game->action(command.word()) != nullptr;
    text += fmt::format("  {:<15} {}\n", (is_hidden ? "/" : "") + command.usage, command.help);
  }
  return text;
}

std::string arguments_text(const TableView& view, const std::string& action) {
  std::string text;
  for (const Parameter& argument : view.arguments_of(action))
    text += fmt::format("    {}: {}\n", boost::to_upper_copy(argument.name), argument.offer_text());
  return text;
}

std::string usage_of(const GameDescription::ActionKind& action) {
  std::string usage = action.action;
  for (const auto& [name, schema] : action.arguments)
    usage += ' ' + boost::to_upper_copy(name) + (Parameter(name, schema).is_list() ? ",..." : "");
  return usage;
}

}  // namespace dicehall::client
