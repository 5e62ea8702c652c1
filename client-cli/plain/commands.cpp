#include "client-cli/plain/commands.hpp"

#include <map>

#include <boost/algorithm/string/trim.hpp>

#include "common/text/text.hpp"

namespace dicehall::client {

std::vector<TypedCommand> TypedCommand::parse(std::string_view line) {
  static const std::map<std::string, std::string> spelt_out{
      {"r", "roll"}, {"t", "toggle"},  {"k", "keep"}, {"b", "bet"},      {"c", "cancel"},
      {"q", "quit"}, {"exit", "quit"}, {"?", "help"}, {"bets", "board"}, {"add", "add_credits"}};
  std::vector<std::string> words;
  for (const auto word : split(line, " \t,")) words.push_back(printable(ascii_lowercase(word)));
  if (words.empty()) return {{}};
  if (words.front() == "say")
    return {{"say", {std::string(boost::trim_copy(boost::trim_copy(line).substr(3)))}}};

  std::string verb = "bet";
  if (!parse_integer(words.front())) {
    verb = spelt_out.contains(words.front()) ? spelt_out.at(words.front()) : words.front();
    words.erase(words.begin());
  }
  if ((verb != "bet" && verb != "cancel") || words.empty()) return {{verb, words}};
  std::vector<TypedCommand> commands;
  commands.reserve(words.size());
  for (const std::string& bet : words) commands.push_back({verb, {bet}});
  return commands;
}

Action TypedCommand::to_action() const {
  Action action{verb};
  if (words.empty()) return action;
  const std::string key = verb == "add_credits" ? "amount" : "bet";
  const auto number = parse_integer(words.front());
  return number ? action.with(key, *number) : action.with(key, words.front());
}

}  // namespace dicehall::client
