#include "client-cli/plain/commands.hpp"

#include <algorithm>
#include <utility>

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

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

}  // namespace

const std::string* action_called(const GameDescription& game, const std::string& verb) {
  for (const auto& action : game.actions) {
    if (ascii_lowercase(action.action) == verb) return &action.action;
  }
  return nullptr;
}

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

std::string help_text(const UserCommands& commands, const GameDescription* game) {
  std::string text;
  for (const UserCommand& command : commands) {
    if (command.help.empty()) continue;
    const bool is_hidden = game != nullptr && game->action(command.word()) != nullptr;
    text += fmt::format("  {:<15} {}\n", (is_hidden ? "/" : "") + command.usage, command.help);
  }
  return text;
}

}  // namespace dicehall::client
