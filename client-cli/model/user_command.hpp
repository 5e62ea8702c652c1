#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "client-cli/table/chat.hpp"

namespace dicehall::client {

/// Something that the user can do, in either mode. The help of both is made from it.
struct UserCommand {
  using Run = std::function<void()>;
  using RunWith = std::function<void(const std::string& argument)>;

  /// Such as "say TEXT", whose first word is what to type. Empty if it has only a key.
  std::string usage;
  /// Empty if `help` does not list it now. It can be typed all the same.
  std::string help;
  /// Zero if it has none now.
  char key = 0;
  /// What the key does, in a word or two. Empty if the screen does not name it now.
  std::string label;
  /// May throw BadInput.
  std::variant<Run, RunWith> run;

  // How a key comes by the argument: from a line, a form or the entrant on the selected row.
  std::string prompt;
  std::function<std::vector<Bystander>()> people_to_report;
  bool takes_an_entrant = false;

  std::string word() const { return usage.substr(0, usage.find_first_of(" ,")); }
  /// The user is told of bad input.
  void obey(const std::string& argument, Audience& user) const;
};

using UserCommands = std::vector<UserCommand>;

/// Null if there is none.
const UserCommand* command_called(const UserCommands& commands, std::string_view word);

/// Adds `say`, `mute` and `report`.
void add_chat_commands(UserCommands& commands, Chat& chat);

// For a command's help, label or key that holds only at times.
inline std::string when(bool holds, const std::string& text) {
  return holds ? text : "";
}
inline char when(bool holds, char key) {
  return holds ? key : '\0';
}

}  // namespace dicehall::client
