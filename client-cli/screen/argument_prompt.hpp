#pragma once

#include "client-cli/screen/dialogs.hpp"
#include "client-cli/table/table_client.hpp"

namespace dicehall::client {

/// Asks for an action's arguments one by one: from a list where they can be listed, or else typed.
class ArgumentPrompt final : public Dialog {
 public:
  /// The action must be legal, and lack some of its arguments.
  ArgumentPrompt(TableClient& client, Action begun);

  Place place() const override { return Place::side; }
  /// Acts once the action is whole.
  bool press(Key key) override;
  void draw(const Pane& pane) override;
  std::string keys() const override;
  /// Once the clock, or another connection, has played the step.
  bool is_overtaken() const override;

 private:
  const Parameter& argument() const { return lacking_.front(); }
  void begin_argument();
  /// The argument's value, once it is settled. Throws BadInput.
  std::optional<JsonValue> pick(Key key);
  void draw_choices(const Pane& pane) const;

  TableClient& client_;
  Action action_;
  std::string title_;
  std::int64_t step_;
  std::vector<Parameter> lacking_;

  LineEditor typed_;
  std::size_t cursor_ = 0;
  std::vector<JsonValue> ticked_;
  std::string complaint_;
};

}  // namespace dicehall::client
