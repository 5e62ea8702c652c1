#pragma once

#include <deque>

#include "client-cli/model/navigator.hpp"
#include "client-cli/plain/game_lines.hpp"
#include "client-cli/plain/plain_input.hpp"

namespace dicehall::client {

/// Renders a table in lines of text, from arriving until the user is done with it.
class PlainTable {
 public:
  /// `bell` is printed when the user's turn comes.
  PlainTable(Navigator& navigator, TableModel& model, PlainInput& input, std::string bell);

  /// Does whatever the table and the input now allow.
  void proceed();

 private:
  void introduce() const;
  void play_on();
  void show_position();
  void show_prompt(const message::Turn& turn);
  void show_ending();
  void linger();
  void turn_to(TableModel::Page page);
  UserCommands commands();
  std::string help();
  bool obey_next();
  void play(TypedCommand move);
  bool is_playing() const;
  const TableView& view() const { return model_.view(); }

  Navigator& navigator_;
  TableModel& model_;
  PlainInput& input_;
  std::string bell_;
  const GameLines& lines_;

  std::deque<TypedCommand> moves_;  ///< What is left of a line that spells out several.
  bool came_afterwards_ = view().is_over();
  bool lingers_ = false;
  bool was_my_turn_ = false;
  std::vector<std::string> shown_position_;
  std::optional<std::int64_t> prompted_step_;
  std::optional<std::int64_t> previewed_step_;
  std::size_t shown_parts_ = 0;  ///< Of the ending.
};

}  // namespace dicehall::client
