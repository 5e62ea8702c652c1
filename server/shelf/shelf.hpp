#pragma once

#include <map>

#include "server/games/game.hpp"

namespace dicehall {

/// The games that a new table can have, at one moment.
class Shelf {
 public:
  struct Addition {
    const GameType* type = nullptr;
    std::optional<std::string> view;  ///< The JavaScript that shows it in the page.
  };

  /// An addition takes the place of a built-in game of its name.
  explicit Shelf(const std::vector<Addition>& additions = {});
  static std::shared_ptr<const Shelf> built_in();

  /// In the order of `message`.
  std::span<const GameType* const> types() const { return types_; }
  /// Throws a Refusal that lists the games.
  const GameType& at(std::string_view name) const;
  const message::Games& message() const { return message_; }
  /// Null unless a description's `view.script` is that.
  const std::string* view_at(std::string_view path) const;

 private:
  std::vector<const GameType*> types_;
  message::Games message_;
  std::map<std::string, std::string, std::less<>> views_;
};

inline const GameType& built_in_game(std::string_view name) {
  return Shelf::built_in()->at(name);
}

/// The game of a table or a tournament that began with this first line of a log. Throws a
/// std::runtime_error.
const GameType& game_of_log(const JsonValue& header, const std::string& name);

}  // namespace dicehall
