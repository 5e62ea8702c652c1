#pragma once

#include "client-cli/model/navigator.hpp"
#include "client-cli/screen/dialogs.hpp"
#include "client-cli/screen/pieces.hpp"

namespace dicehall::client {

/// What the renderers of the full screen share: keys that run commands, a dialog and the status
/// line.
class Screen {
 public:
  explicit Screen(Navigator& navigator) : navigator_(navigator) {}
  virtual ~Screen() = default;

  void press(Key key);
  /// `waiting` counts the other games where it is the user's turn.
  virtual void draw(const Pane& screen, std::size_t waiting) = 0;

  void show(const std::string& text, Style style = {}) {
    dialog_ = std::make_shared<TextPage>(text, style);
  }
  /// Stays on the status line until the next key.
  virtual void flash(const std::string& text) { flash_ = text; }
  bool has_dialog() const { return dialog_ != nullptr; }

 protected:
  virtual UserCommands commands() = 0;
  /// For a key that is no command's.
  virtual void press_other(Key key) = 0;
  /// The id of the one on the selected row, if any.
  virtual std::string selected_entrant() const { return ""; }

  /// Runs it, once any argument has been asked for.
  void start(const UserCommand& command);
  /// The commands that lead elsewhere. `way_back` is the label of the one that leads back.
  void add_ways_out(UserCommands& commands, const std::string& way_back);
  /// Like "c chat  m mute": those of `keys` that apply now, in that order.
  std::string key_row(std::string_view keys);
  /// All the keys, in rows.
  std::string keys_text();

  /// False unless the dialog goes in that place.
  bool draw_dialog(Dialog::Place place, const Pane& pane) const;
  /// Whatever is most pressing, or else the `usual`.
  void draw_status(const Pane& line, const StyledLine& usual) const;
  /// The dialog's keys if it hides the screen's, or else the `usual`.
  void draw_keys(const Pane& pane, const std::string& usual) const;

  Navigator& navigator_;
  std::shared_ptr<Dialog> dialog_;
  std::string flash_;

 private:
  /// Of all the keys, if none are given.
  std::vector<std::string> key_labels(std::string_view keys = "");
};

}  // namespace dicehall::client
