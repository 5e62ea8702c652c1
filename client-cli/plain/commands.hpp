#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/action.hpp"

namespace dicehall::client {

/// A typed line, in lower case unless it is chat, with its abbreviation spelt out.
struct TypedCommand {
  std::string verb;  ///< Empty for a bare Enter.
  std::vector<std::string> words;

  /// "bet 1 small" is two commands, since each bet is an action.
  static std::vector<TypedCommand> parse(std::string_view line);

  Action to_action() const;
};

}  // namespace dicehall::client
