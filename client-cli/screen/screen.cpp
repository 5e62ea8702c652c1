#include "client-cli/screen/screen.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace dicehall::client {

void Screen::press(Key key) {
  flash_.clear();
  // The copy keeps a dialog alive that opens another.
  if (const auto dialog = dialog_) {
    if (!dialog->press(key) && dialog_ == dialog) dialog_.reset();
    return;
  }
  const UserCommands all = commands();
  const auto found = std::ranges::find_if(all, [&](const UserCommand& command) {
    return command.key != 0 && static_cast<Key>(command.key) == key;
  });
  found == all.end() ? press_other(key) : start(*found);
}

void Screen::start(const UserCommand& command) {
  const auto obey = [this, command](const std::string& argument) {
    command.obey(argument, navigator_);
  };
  if (!command.prompt.empty()) {
    dialog_ = std::make_shared<LinePrompt>(command.prompt, obey);
  } else if (command.people_to_report) {
    dialog_ = std::make_shared<ComplaintForm>(command.people_to_report(), obey);
  } else if (!command.takes_an_entrant || !selected_entrant().empty()) {
    obey(selected_entrant());
  }
}

void Screen::add_ways_out(UserCommands& commands, const std::string& way_back) {
  const auto to_first = [this](auto is_wanted) {
    return [this, is_wanted] {
      const auto games = navigator_.my_games().games();
      const auto found = std::ranges::find_if(games, is_wanted);
      if (found != games.end()) navigator_.go_to(TableRequest::join(found->id.to_string()));
    };
  };
  commands.push_back({.key = 'l', .label = way_back, .run = [this] { navigator_.go_back(); }});
  commands.push_back(
      {.key = '\t', .label = "a game that waits", .run = to_first(&MyGames::Game::waits_for_me)});
  commands.push_back(
      {.key = 'i', .label = "invitation", .run = to_first(&MyGames::Game::is_invitation)});
}

std::vector<std::string> Screen::key_labels(std::string_view keys) {
  UserCommands all = commands();
  std::erase_if(all, [&](const UserCommand& command) {
    return command.key == 0 || command.label.empty() ||
           (!keys.empty() && keys.find(command.key) == std::string_view::npos);
  });
  std::ranges::stable_sort(all, {},
                           [&](const UserCommand& command) { return keys.find(command.key); });
  std::vector<std::string> labels;
  for (const UserCommand& command : all)
    labels.push_back((command.key == '\t' ? "Tab" : std::string{command.key}) + " " +
                     command.label);
  return labels;
}

std::string Screen::key_row(std::string_view keys) {
  return fmt::format("{}", fmt::join(key_labels(keys), "  "));
}

std::string Screen::keys_text() {
  constexpr int least_columns = 80;
  return side_by_side(key_labels(), least_columns);
}

bool Screen::draw_dialog(Dialog::Place place, const Pane& pane) const {
  if (!dialog_ || dialog_->place() != place) return false;
  dialog_->draw(pane);
  return true;
}

void Screen::draw_status(const Pane& line, const StyledLine& usual) const {
  const Session& session = navigator_.session();
  if (draw_dialog(Dialog::Place::status_line, line)) return;
  if (session.player().empty()) {
    draw_refusal(line, "Connecting...");
  } else if (!session.is_online()) {
    line.put(0, 0, " Offline. Reconnecting... ", alarming);
  } else if (!flash_.empty()) {
    draw_refusal(line, flash_);
  } else if (session.is_slow()) {
    line.put(0, 0, "Waiting for the server...", heading_style);
  } else {
    line.put(0, 0, usual.text, usual.style);
  }
}

void Screen::draw_keys(const Pane& pane, const std::string& usual) const {
  const bool is_hidden = dialog_ && dialog_->place() != Dialog::Place::status_line;
  draw_text(pane,
            !is_hidden ? usual : when(dialog_->place() == Dialog::Place::page, dialog_->keys()),
            faint);
}

}  // namespace dicehall::client
