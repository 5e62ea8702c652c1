#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dicehall::client {

/// Someone at a table or in a tournament.
struct Bystander {
  std::string player;
  std::string name;
  std::string last_words;

  /// Such as "#p3f0a", which anyone can type, whatever the name is.
  std::string tag() const;
  /// The tag, the name and the last words.
  std::string line() const;
};

/// A report of a player to the operator.
struct Complaint {
  Bystander about;
  std::string reason;

  /// Reads "NAME [REASON]", where a tag or an id may stand for the name. Throws BadInput, with the
  /// choices, unless that is one of `people`.
  static Complaint read(const std::string& typed, const std::vector<Bystander>& people);

  /// What to say once the server has it.
  std::string receipt() const;

  static constexpr std::string_view what_is_sent =
      "The operator gets your name and theirs, your reason, the last 20 lines of the chat, and "
      "their own last 20.";
  static constexpr std::string_view nobody = "There is nobody else here to report.";
};

}  // namespace dicehall::client
