#pragma once

#include <memory>

#include "client-cli/plain/typed_move.hpp"
#include "client-cli/table/table_client.hpp"
#include "common/containers/registered.hpp"

namespace dicehall::client {

/// How a game reads and is typed in lines of text. As it stands, this is the plain view of any
/// game; a game may register one that overrides a part. Each text is whole lines, or empty.
class GameLines {
 public:
  using Own = Registered<std::unique_ptr<const GameLines>>;

  static const GameLines& of(const GameDescription& game);
  virtual ~GameLines() = default;

  /// What does not change during a game.
  virtual std::string layout(const TableView& view) const;
  /// Each part is printed when it changes.
  virtual std::vector<std::string> position(const TableClient& client) const;
  /// Follows the line that names the legal actions.
  virtual std::string hints(const TableView& view, const message::Turn& turn) const;
  virtual std::string moves_help(const TableView& view) const;

  /// The action that a bare Enter takes; empty if none.
  virtual std::string usual_action(const TableView& view, const message::Turn& turn) const;
  /// The commands that a move stands for.
  virtual std::vector<TypedCommand> spell_out(const TypedCommand& move) const { return {move}; }
  /// Throws BadInput.
  virtual Action action_for(const TypedCommand& move, const TableView& view) const {
    return typed_action(move, view);
  }
};

}  // namespace dicehall::client
