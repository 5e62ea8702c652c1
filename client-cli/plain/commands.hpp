#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "client-cli/model/user_command.hpp"
#include "client-cli/table/table_view.hpp"
#include "protocol/action.hpp"

namespace dicehall::client {

/// A typed line.
struct TypedCommand {
  std::string verb;  ///< In lower case. Empty for a bare Enter.
  std::string rest;  ///< As it was typed.

  static TypedCommand parse(std::string_view line, std::string_view separators = " \t,");

  /// The command that the verb names, or null. Any action of the `game` hides a command of the same
  /// name, which is then typed as in "/leave".
  const UserCommand* among(const UserCommands& commands,
                           const GameDescription* game = nullptr) const;

  /// The rest, in lower case.
  std::vector<std::string> words() const;
};

/// Its name as the game has it, or null.
const std::string* action_called(const GameDescription& game, const std::string& verb);

/// A line for each command that has help.
std::string help_text(const UserCommands& commands, const GameDescription* game = nullptr);

}  // namespace dicehall::client
