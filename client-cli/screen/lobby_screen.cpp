#include "client-cli/screen/lobby_screen.hpp"

#include <algorithm>

#include "common/text/count_of.hpp"

namespace dicehall::client {
namespace {

constexpr std::string_view lobby_keys =
    "Up and Down, or k and j, choose a line, and Enter goes there. w watches an open table, d "
    "declines an invitation, and q quits. Your games are on top, and keep your seat while you are "
    "here. On a line that names a game, ? shows its rules too.";

}  // namespace

void LobbyScreen::put_away() {
  selected_.clear();
  flash_.clear();
  form_.reset();
}

LobbyScreen::Entries LobbyScreen::entries() {
  return model_.entries(
      [this](LobbyModel::Form form) { form_.emplace(navigator_.session().catalog(), form); });
}

std::size_t LobbyScreen::selected_among(const Entries& all) const {
  auto found = std::ranges::find(all, selected_, &LobbyModel::Entry::id);
  if (found == all.end()) found = std::ranges::find(all, false, &LobbyModel::Entry::is_past);
  return found - all.begin();
}

UserCommands LobbyScreen::commands() {
  const UserCommand quit{.key = 'q', .run = [this] { navigator_.quit(); }};
  if (form_) {
    return {quit,
            {.key = key_enter, .run = [this] { submit_form(); }},
            {.key = key_escape, .run = [this] { form_.reset(); }}};
  }
  const Entries all = entries();
  const LobbyModel::Entry& entry = all[selected_among(all)];
  const std::string help = when(!entry.rules.empty(), entry.rules + "\n").append(lobby_keys);
  UserCommands commands = entry.commands;
  commands.push_back(quit);
  commands.push_back({.key = key_enter, .run = entry.choose, .prompt = entry.prompt});
  commands.push_back({.key = ' ', .run = entry.choose, .prompt = entry.prompt});
  commands.push_back({.key = key_escape, .run = [this] { model_.leave_devices(); }});
  commands.push_back({.key = '?', .run = [this, help] { show(help); }});
  return commands;
}

void LobbyScreen::press_other(Key key) {
  if (form_) {
    form_->press(key);
    return;
  }
  const Entries all = entries();
  const std::size_t selected = selected_among(all);
  if (key == key_down || key == 'j') selected_ = all[(selected + 1) % all.size()].id;
  if (key == key_up || key == 'k') selected_ = all[(selected + all.size() - 1) % all.size()].id;
  if (key == key_left || key == key_right) model_.turn_rated_game(key == key_left ? -1 : 1);
}

void LobbyScreen::submit_form() {
  form_->press(key_enter);
  if (form_->purpose() == LobbyModel::Form::table) {
    navigator_.go_to(form_->table().request());
    return;
  }
  const auto hold = [this, terms = form_->tournament()](const std::string& title) mutable {
    terms.title = title;
    navigator_.go_to(terms.request());
  };
  start({.run = hold, .prompt = "Its name: "});
}

void LobbyScreen::draw(const Pane& screen, std::size_t waiting) {
  const Session& session = navigator_.session();
  const ServerAddress& server = session.account().server;
  const int title_end = screen.put(0, 0, " DICEHALL ", {.bold = true, .reverse = true});
  screen.put(0, title_end + 2, session.name() + " at " + server.authority() + server.hall_path());
  if (waiting != 0) {
    const std::string sign = " Your turn in " + count_of(waiting, "game") + " ";
    screen.put(0, screen.columns - width_of(sign), sign, beckoning);
  }
  const Pane middle = screen.part(1, 0, screen.rows - 3, screen.columns);
  if (!draw_dialog(Dialog::Place::page, middle.below(1))) {
    form_ ? form_->draw(middle.below(1)) : draw_entries(middle);
    draw_status(screen.below(screen.rows - 2), {});
  }
  draw_keys(screen.below(screen.rows - 1),
            form_ ? "Arrows choose and change  Enter opens it  Esc goes back"
                  : "Arrows choose  Enter goes  w watches  ? help  q quits");
}

void LobbyScreen::draw_entries(const Pane& pane) {
  constexpr int help_rows = 2;
  const Entries all = entries();
  const std::size_t selected = selected_among(all);
  const bool is_crowded = std::ssize(all) + 10 > pane.rows;
  std::vector<StyledLine> lines;
  int selected_row = 0;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (i == 0 || all[i].heading != all[i - 1].heading) {
      if (i != 0 && !is_crowded) lines.emplace_back();
      lines.push_back({all[i].heading, heading_style});
    }
    if (i == selected) selected_row = static_cast<int>(lines.size());
    lines.push_back({(i == selected ? "> " : "  ") + all[i].label + " ",
                     all[i].waits_for_me ? Style{.colour = Colour::green, .bold = true} : Style{}});
  }
  const std::string& help = all[selected].help;
  const Pane list = pane.part(0, 0, pane.rows - (help.empty() ? 0 : help_rows), pane.columns);
  draw_list(list, lines, selected_row);
  if (const auto below = std::ssize(lines) - std::max(list.rows, selected_row + 1); below > 0)
    list.put(list.rows - 1, list.columns - 15, fmt::format(" {:>3} more below", below),
             heading_style);
  draw_text(pane.below(list.rows), help, faint);
}

}  // namespace dicehall::client
