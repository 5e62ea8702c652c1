#pragma once

#include "client-cli/screen/line_editor.hpp"
#include "client-cli/table/table_view.hpp"
#include "protocol/action.hpp"

namespace dicehall::client {

/// Asks for an action's arguments one by one: from a list where they can be listed, or else typed.
class ArgumentPrompt {
 public:
  /// The action must have arguments, and be legal.
  ArgumentPrompt(const TableView& view, const std::string& action);

  /// `entered` once the action is whole.
  LineEditor::Outcome press(Key key);
  const Action& action() const { return action_; }
  /// False once the clock, or another connection, has played the step.
  bool still_applies(const TableView& view) const;

  void draw(const Pane& pane) const;
  std::string keys_help() const;

 private:
  const Parameter& argument() const { return arguments_[action_.arguments.size()]; }
  void begin_argument();
  /// The argument's value, once it is settled. Throws BadInput.
  std::optional<JsonValue> pick(Key key);
  void draw_choices(const Pane& pane) const;

  Action action_;
  std::string title_;
  std::int64_t step_;
  std::vector<Parameter> arguments_;

  LineEditor typed_;
  std::size_t cursor_ = 0;
  std::vector<JsonValue> ticked_;
  std::string complaint_;
};

}  // namespace dicehall::client
