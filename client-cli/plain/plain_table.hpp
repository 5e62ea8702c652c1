#pragma once

#include <deque>

#include "client-cli/plain/commands.hpp"
#include "client-cli/plain/game_ending.hpp"
#include "client-cli/plain/game_lines.hpp"
#include "client-cli/plain/plain_input.hpp"

namespace dicehall::client {

/// One table in lines of text, from arriving until the user is done with it.
class PlainTable {
 public:
  /// Neither may destroy this.
  struct Handlers {
    /// The game's end has been told, or the user has left it.
    std::function<void()> done;
    std::function<void()> quit;
  };

  /// `bell` is printed when the user's turn comes.
  PlainTable(Session& session, PlainInput& input, const JsonValue& joined, std::string bell,
             Handlers handlers);

  TableClient& client() { return table_; }
  const TableView& view() const { return table_.view(); }
  /// Does whatever the table and the input now allow. The owner calls it after each line.
  void proceed();

 private:
  bool obey_next();
  void show_position();
  void obey(const TypedCommand& command);
  void play(TypedCommand move);
  void report(const std::string& typed);
  void leave();
  void finish();
  void quit();
  /// A script's moves are kept for its turn.
  bool must_wait(const TypedCommand& command) const {
    return command.is_move && view().my_turn() == nullptr && !interactive_;
  }
  const GameLines& lines() const { return GameLines::of(view().game); }

  Session& session_;
  PlainInput& input_;
  std::string bell_;
  Handlers handlers_;
  TableClient table_;
  GameEnding ending_{session_.loop(), table_};
  bool interactive_ = input_.is_keyboard();

  std::deque<TypedCommand> commands_;  ///< What is left of a line that spells out several.
  bool finishing_ = false;
  bool was_my_turn_ = false;
  std::vector<std::string> shown_position_;
  std::optional<std::int64_t> prompted_step_;
  std::optional<std::int64_t> previewed_step_;
};

}  // namespace dicehall::client
