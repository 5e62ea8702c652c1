#include "client-cli/screen/tournament_screen.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "client-cli/screen/pieces.hpp"
#include "client-cli/tournament/tournament_text.hpp"

namespace dicehall::client {

TournamentScreen::TournamentScreen(Session& session, const std::string& code, Navigation navigation)
    : session_(session),
      navigation_(std::move(navigation)),
      client_(session, code,
              {.remark = [this](const Remark& remark) { note(remark); },
               .changed = navigation_.redraw}) {}

void TournamentScreen::note(const Remark& remark) {
  if (remark.kind == Remark::Kind::refusal) {
    refusal_ = remark;
  } else {
    log_.add(remark);
  }
  navigation_.redraw();
}

std::string TournamentScreen::summary() const {
  if (!client_.view()) return "";
  if (view().is_over()) {
    const bool has_results = view().count("games_finished") != 0;
    return (has_results ? standings_listing(view()).text() : "") + progress_text(view()) + "\n";
  }
  return way_back_text(session_.public_address(), view().code) + "\n";
}

/// There is a moment to read who is next, or to finish a line of chat, unless time is short.
Deadline TournamentScreen::time_to_go() const {
  using namespace std::chrono_literals;
  const TournamentClient::Call& call = *client_.call();
  return std::min(call.since + (chat_ || complaint_ ? 20s : 4s),
                  call.come_by.value_or(call.since + 14s) - 10s);
}

bool TournamentScreen::is_time_to_go() const {
  return client_.call() && std::chrono::steady_clock::now() >= time_to_go();
}

void TournamentScreen::go_to_my_game() {
  if (!client_.call() && view().game_under_way() == nullptr) return;
  const std::string table = client_.call() ? client_.call()->table : view().game_under_way()->table;
  client_.attend(table);
  navigation_.go_to(TableRequest::revisit(table));
}

void TournamentScreen::press(Key key) {
  refusal_.reset();
  if (chat_) {
    const auto outcome = chat_->press(key);
    if (outcome == LineEditor::Outcome::entered) client_.chat().say(chat_->text());
    if (outcome != LineEditor::Outcome::typing) chat_.reset();
    return;
  }
  if (complaint_) {
    const auto outcome = complaint_->press(key);
    if (outcome == LineEditor::Outcome::entered) client_.report(complaint_->complaint());
    if (outcome != LineEditor::Outcome::typing) complaint_.reset();
    return;
  }
  if (key == '*') navigation_.read_notice();
  if (key == 'q') navigation_.quit();
  if (key == 'l') navigation_.to_lobby();
  if (key == '\t') navigation_.to_waiting_game();
  if (key == 'i') navigation_.accept_invitation();
  if (!client_.view()) return;
  press_command(key);
  if (view().is_mine_to_run() && !view().is_over()) press_as_organiser(key);
}

void TournamentScreen::press_command(Key key) {
  if (key == key_down || key == 'j') ++selected_;
  if ((key == key_up || key == 'k') && selected_ > 0) --selected_;
  if (key == key_right && first_column_ + 1 < view().standings.size()) ++first_column_;
  if (key == key_left && first_column_ > 0) --first_column_;
  if (key == key_enter) choose();
  if (key == 's' || key == key_escape) open(Page::standings);
  if (key == 'w') open(Page::playing);
  if (key == 'x') open(Page::cross_table);
  if (key == 'p') go_to_my_game();
  if (key == 'c') chat_.emplace();
  if (key == 'm') client_.chat().toggle_mute();
  if (key == '!') complaint_.emplace(client_.others());
  if (key == 'e') client_.enter();
  if (key == 'W' && view().am_in() && !view().is_open() && !view().is_over()) {
    navigation_.ask(std::string(TournamentClient::withdrawal_question),
                    [this] { client_.withdraw(); });
  } else if (key == 'W') {
    client_.withdraw();
  }
}

void TournamentScreen::press_as_organiser(Key key) {
  if (key == 'g') client_.start();
  if (key == 'C')
    navigation_.ask(std::string(TournamentClient::call_off_question),
                    [this] { client_.call_off(); });
  if (const auto* entrant = selected_entrant(); key == 'R' && entrant != nullptr)
    navigation_.ask(TournamentClient::removal_question(*entrant),
                    [this, meant = *entrant] { client_.remove(meant); });
}

void TournamentScreen::open(Page page) {
  page_ = page;
  selected_ = first_column_ = 0;
  client_.keep_cross_table(page == Page::cross_table);
}

const TournamentView::Entrant* TournamentScreen::selected_entrant() const {
  const bool lists_entrants = page_ == Page::standings || page_ == Page::cross_table;
  return lists_entrants && selected_ < view().standings.size() ? &view().standings[selected_]
                                                               : nullptr;
}

void TournamentScreen::choose() {
  if (const auto* entrant = selected_entrant()) {
    client_.fetch(entrant->player, false,
                  [this, player = entrant->player](const TournamentView& theirs) {
                    whose_games_ = player;
                    their_games_ = theirs;
                    open(Page::games);
                  });
  } else if (page_ == Page::playing || page_ == Page::games) {
    const auto& games = page_ == Page::playing ? view().playing : their_games_->games;
    if (selected_ < games.size() && !games[selected_].table.empty())
      navigation_.go_to(client_.way_to(games[selected_].table));
  }
}

Listing TournamentScreen::listing() const {
  if (page_ == Page::playing) return playing_listing(view());
  if (page_ == Page::cross_table) return cross_table_listing(view(), first_column_);
  if (page_ == Page::games) return games_listing(*their_games_, whose_games_);
  return standings_listing(view());
}

void TournamentScreen::draw(const Pane& screen, std::size_t waiting) {
  constexpr int log_rows = 3;
  constexpr int foot_rows = 3;
  const int title_end = screen.put(0, 0, " TOURNAMENT ", {.bold = true, .reverse = true});
  screen.put(0, title_end + 2, client_.code() + "  " + (client_.view() ? view().name : ""), strong);
  if (waiting != 0) {
    constexpr std::string_view sign = " A game waits: Tab ";
    screen.put(0, screen.columns - width_of(sign), sign, beckoning);
  }
  if (complaint_) {
    complaint_->draw(screen.part(2, 0, screen.rows - foot_rows - 3, screen.columns));
  } else if (client_.view()) {
    const int top = draw_heading(screen.below(1)) + 2;
    const int log_top = screen.rows - foot_rows - log_rows;
    draw_listing(screen.part(top, 0, log_top - top, screen.columns));
    log_.draw(screen.part(log_top, 0, log_rows, screen.columns));
    draw_text(screen.below(screen.rows - 2), keys_line(), faint);
  }
  draw_status(screen.below(screen.rows - foot_rows));
}

int TournamentScreen::draw_heading(const Pane& pane) const {
  int rows =
      draw_text(pane, terms_text(view(), session_.catalog()) + " " + client_.closing_text(), faint);
  if (view().is_open()) {
    const ServerAddress& server = session_.public_address();
    rows += draw_text(pane.below(rows),
                      "Others enter at " + server.tournament_url(view().code) +
                          "\nor with: " + tournament_command(server, view().code),
                      faint);
  }
  return rows +
         draw_text(pane.below(rows), progress_text(view()) + " " + rank_text(view()), strong);
}

void TournamentScreen::draw_listing(const Pane& pane) {
  const Listing shown = listing();
  const int note_rows = static_cast<int>(rows_of(shown.notes, pane.columns).size());
  const Pane list = pane.part(1, 0, pane.rows - 1 - note_rows, pane.columns);
  selected_ = std::min(selected_, std::max<std::size_t>(shown.rows.size(), 1) - 1);
  pane.put(0, 0, shown.heading, {.colour = Colour::yellow, .bold = true});
  int row = std::min(0, list.rows - 1 - static_cast<int>(selected_));
  for (std::size_t i = 0; i < shown.rows.size(); ++i)
    list.put(row++, 0, shown.rows[i], {.reverse = i == selected_});
  draw_text(pane.below(1 + list.rows), shown.notes, faint);
}

void TournamentScreen::draw_status(const Pane& line) const {
  if (chat_) {
    chat_->draw(line, "Say: ");
  } else if (!session_.is_online()) {
    line.put(0, 0, " Offline. Reconnecting... ", alarming);
  } else if (refusal_) {
    draw_refusal(line, refusal_->text);
  } else if (const auto& call = client_.call()) {
    line.put(0, 0,
             fmt::format(" You play {} in {}. p goes now. ", call->opponent,
                         time_left_text(time_to_go())),
             beckoning);
  } else if (!client_.view() || session_.is_slow()) {
    line.put(0, 0, "Waiting for the server...", {.colour = Colour::yellow, .bold = true});
  } else {
    line.put(0, 0, prospects_text(view()), {.colour = Colour::green, .bold = true});
  }
}

std::string TournamentScreen::keys_line() const {
  std::string keys;
  if (!view().is_over()) {
    if (view().game_under_way() != nullptr) keys += "p play  ";
    keys += view().am_in() ? "W withdraw  " : view().is_open() ? "e enter  " : "";
    if (view().is_mine_to_run())
      keys += view().is_open() ? "g start  R remove  C call off  " : "R remove  C call off  ";
  }
  const bool lists_games = page_ == Page::playing || page_ == Page::games;
  return keys + "c chat  ! report  l lobby  q quit\n" +
         (session_.mutes_chat() ? "m unmute  " : "m mute  ") +
         "s standings  x cross-table  w games to watch  Enter " +
         (lists_games ? "goes there" : "their games");
}

}  // namespace dicehall::client
