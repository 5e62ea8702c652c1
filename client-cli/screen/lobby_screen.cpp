#include "client-cli/screen/lobby_screen.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "client-cli/screen/pieces.hpp"
#include "common/files/text_file.hpp"

namespace dicehall::client {
namespace {

constexpr std::string_view lobby_keys =
    "Up and Down, or k and j, choose a line, and Enter goes there. w watches an open table, d "
    "declines an invitation, and q quits. Your games are on top, and keep your seat while you are "
    "here. On a line that names a game, ? shows its rules too.";

}  // namespace

LobbyScreen::LobbyScreen(Session& session, MyGames& my_games, Navigation navigation)
    : session_(session), my_games_(my_games), navigation_(std::move(navigation)) {}

void LobbyScreen::refresh() {
  if (std::exchange(refreshing_, true)) return;
  session_.request("list", no_fields, [this](const JsonValue& answer) {
    throw_if_error(answer);
    refreshing_ = false;
    tables_ = answer["tables"].items();
    navigation_.redraw();
  });
}

void LobbyScreen::refresh_results() {
  fetch_my_tournaments(session_, [this](const MyTournaments& tournaments) {
    tournaments_ = tournaments;
    navigation_.redraw();
  });
  session_.request("history", Report::history("").fields, [this](const JsonValue& answer) {
    constexpr std::ptrdiff_t shown = 3;
    if (is_error(answer)) return;
    const auto games = answer["games"].items();
    results_.assign(games.begin(), games.begin() + std::min(shown, std::ssize(games)));
    navigation_.redraw();
  });
}

void LobbyScreen::put_away() {
  selected_.clear();
  message_.clear();
  form_.reset();
}

std::size_t LobbyScreen::selected_among(const std::vector<Choice>& all) const {
  auto found = std::ranges::find(all, selected_, &Choice::id);
  if (found == all.end())
    found = std::ranges::find_if(all, [](auto& one) { return !one.id.starts_with("result "); });
  return found - all.begin();
}

void LobbyScreen::press(Key key) {
  message_.clear();
  if (page_) {
    if (!page_->press(key)) page_.reset();
    return;
  }
  if (typing_) {
    const auto outcome = typing_->editor.press(key);
    if (outcome == LineEditor::Outcome::entered) typing_->entered(typing_->editor.text());
    if (outcome != LineEditor::Outcome::typing) typing_.reset();
    return;
  }
  if (form_) {
    press_in_form(key);
    return;
  }
  const auto all = choices();
  const std::size_t selected = selected_among(all);
  if (key == key_down || key == 'j') selected_ = all[(selected + 1) % all.size()].id;
  if (key == key_up || key == 'k') selected_ = all[(selected + all.size() - 1) % all.size()].id;
  if (key == key_left) --rated_game_;
  if (key == key_right) ++rated_game_;
  if (key == key_enter || key == ' ') all[selected].choose();
  if (key == 'd' && all[selected].decline) all[selected].decline();
  if (key == '?') {
    const std::string& rules = all[selected].rules;
    page_.emplace(rules + (rules.empty() ? "" : "\n") + std::string(lobby_keys));
  }
  if (key == '*') navigation_.read_notice();
  if (key == key_escape) shows_devices_ = false;
  if (key == 'w' && !shows_devices_ && selected + tables_.size() >= all.size())
    navigation_.go_to(TableRequest::watch(all[selected].id));
  if (key == 'q') navigation_.quit();
}

void LobbyScreen::press_in_form(Key key) {
  try {
    if (key == key_enter && form_->purpose() == TableForm::Purpose::table) {
      navigation_.go_to(form_->table().request());
    } else if (key == key_enter) {
      typing_ = {"Its name: ",
                 [this, terms = form_->tournament()](const std::string& title) mutable {
                   terms.title = title;
                   navigation_.go_to(terms.request());
                 }};
    }
  } catch (const BadInput& bad) {
    message_ = bad.what();
  }
  form_->press(key);
  if (key == '*') navigation_.read_notice();
  if (key == key_escape) form_.reset();
  if (key == 'q') navigation_.quit();
}

void LobbyScreen::draw(const Pane& screen, std::size_t waiting) {
  const int title_end = screen.put(0, 0, " DICEHALL ", {.bold = true, .reverse = true});
  screen.put(
      0, title_end + 2,
      fmt::format("{} at {}", session_.name(),
                  session_.account().server.authority() + session_.account().server.hall_path()));
  if (waiting != 0) {
    const auto sign = fmt::format(" Your turn in {} game{} ", waiting, waiting == 1 ? "" : "s");
    screen.put(0, screen.columns - width_of(sign), sign, beckoning);
  }

  if (page_) {
    page_->draw(screen.part(2, 0, screen.rows - 4, screen.columns));
    screen.put(screen.rows - 1, 0, TextPage::keys, faint);
    return;
  }
  const Pane middle = screen.part(1, 0, screen.rows - 3, screen.columns);
  form_ ? form_->draw(middle.below(1)) : draw_choices(middle);

  const Pane status = screen.below(screen.rows - 2);
  if (typing_) {
    typing_->editor.draw(status, typing_->prompt);
  } else if (session_.is_online() && session_.is_slow() && message_.empty()) {
    status.put(0, 0, "Waiting for the server...", {.colour = Colour::yellow, .bold = true});
  } else {
    draw_refusal(status, session_.is_online() ? message_ : "Connecting...");
  }
  status.put(1, 0,
             form_ ? "Arrows choose and change  Enter opens it  Esc goes back"
                   : "Arrows choose  Enter goes  w watches  ? help  q quits",
             faint);
}

void LobbyScreen::draw_choices(const Pane& pane) {
  constexpr int help_rows = 2;
  const auto all = choices();
  const std::size_t selected = selected_among(all);
  std::vector<std::pair<std::string, Style>> lines;
  int selected_row = 0;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (i == 0 || all[i].heading != all[i - 1].heading) {
      if (i != 0) lines.emplace_back();
      lines.emplace_back(all[i].heading, Style{.colour = Colour::yellow, .bold = true});
    }
    if (i == selected) selected_row = static_cast<int>(lines.size());
    lines.emplace_back((i == selected ? "> " : "  ") + all[i].label + " ", all[i].style);
    lines.back().second.reverse = i == selected;
  }
  const std::string& help = all[selected].help;
  const Pane list = pane.part(0, 0, pane.rows - (help.empty() ? 0 : help_rows), pane.columns);
  int row = std::min(0, list.rows - 1 - selected_row);
  for (const auto& [text, style] : lines) list.put(row++, 0, text, style);
  draw_text(pane.below(list.rows), help, faint);
}

}  // namespace dicehall::client
