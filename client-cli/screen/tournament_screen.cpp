#include "client-cli/screen/tournament_screen.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client-cli/tournament/tournament_text.hpp"

namespace dicehall::client {

std::string TournamentScreen::summary() const {
  if (!client_.view()) return "";
  if (!view().is_over()) return model_.way_back();
  return when(view().games_finished != 0, standings_listing(view()).text()) +
         progress_text(view()) + "\n";
}

/// There is a moment to read who is next, or to finish a line of chat, unless time is short.
Deadline TournamentScreen::time_to_go() const {
  using namespace std::chrono_literals;
  const TournamentClient::Call& call = *client_.call();
  return std::min(call.since + (dialog_ ? 20s : 4s), call.come_by.value_or(call.since + 14s) - 10s);
}

bool TournamentScreen::is_time_to_go() const {
  return client_.call() && std::chrono::steady_clock::now() >= time_to_go();
}

UserCommands TournamentScreen::commands() {
  UserCommands all = model_.commands([this](const Page& page) { turn_to(page); });
  add_ways_out(all, "lobby");
  return all;
}

void TournamentScreen::press_other(Key key) {
  if (!client_.view()) return;
  if (key == key_down || key == 'j') ++selected_;
  if ((key == key_up || key == 'k') && selected_ > 0) --selected_;
  if (key == key_right && first_column_ + 1 < view().standings.size()) ++first_column_;
  if (key == key_left && first_column_ > 0) --first_column_;
  if (key == key_escape) open({});
  if (key != key_enter) return;
  const Listing::Row row = selected_row();
  if (!row.player.empty()) turn_to({Page::Kind::games, row.player});
  if (row.table) navigator_.go_to(client_.way_to(*row.table));
}

void TournamentScreen::turn_to(const Page& page) {
  if (page.kind == Page::Kind::help) {
    show(keys_text());
  } else if (page.kind == Page::Kind::games) {
    client_.fetch(page.player, false, [this, page](const TournamentView& theirs) {
      their_games_ = theirs;
      open(page);
    });
  } else {
    open(page);
  }
}

void TournamentScreen::open(const Page& page) {
  page_ = page;
  selected_ = first_column_ = 0;
  client_.keep_cross_table(page.kind == Page::Kind::cross_table);
}

Listing TournamentScreen::listing() const {
  return page_.listing(page_.kind == Page::Kind::games ? *their_games_ : view(), first_column_);
}

Listing::Row TournamentScreen::selected_row() const {
  const Listing shown = client_.view() ? listing() : Listing{};
  return selected_ < shown.rows.size() ? shown.rows[selected_] : Listing::Row{};
}

void TournamentScreen::draw(const Pane& screen, std::size_t waiting) {
  constexpr int log_rows = 3;
  constexpr int foot_rows = 3;
  const int title_end = screen.put(0, 0, " TOURNAMENT ", {.bold = true, .reverse = true});
  screen.put(0, title_end + 2,
             client_.code().to_string() + "  " + (client_.view() ? view().name : ""), strong);
  if (waiting != 0) {
    constexpr std::string_view sign = " A game waits: Tab ";
    screen.put(0, screen.columns - width_of(sign), sign, beckoning);
  }
  const Pane page = screen.part(2, 0, screen.rows - foot_rows - 3, screen.columns);
  if (!draw_dialog(Dialog::Place::page, page) && client_.view()) {
    const int top = draw_heading(screen.below(1)) + 2;
    const int log_top = screen.rows - foot_rows - log_rows;
    draw_listing(screen.part(top, 0, log_top - top, screen.columns));
    draw_remarks(screen.part(log_top, 0, log_rows, screen.columns), model_.remarks());
  }
  draw_status(screen.below(screen.rows - foot_rows), status());
  const bool lists_games = page_.kind == Page::Kind::playing || page_.kind == Page::Kind::games;
  draw_keys(screen.below(screen.rows - 2),
            key_row("pWegRTCc!lq") + "\n" + key_row("msxw") +
                (lists_games ? "  Enter goes there" : "  Enter their games"));
}

int TournamentScreen::draw_heading(const Pane& pane) const {
  std::string terms = fmt::format("{}", fmt::join(model_.introduction(), " "));
  if (view().is_open()) {
    const ServerAddress& server = navigator_.session().public_address();
    terms += "\nOthers enter at " + server.tournament_url(view().code) +
             "\nor with: " + tournament_command(server, view().code);
  }
  int rows = draw_text(pane, terms, faint);
  rows += draw_text(pane.below(rows), missed_text(view()), alarming);
  return rows +
         draw_text(pane.below(rows), progress_text(view()) + " " + rank_text(view()), strong);
}

void TournamentScreen::draw_listing(const Pane& pane) {
  const Listing shown = listing();
  const int note_rows = static_cast<int>(rows_of(shown.notes, pane.columns).size());
  const Pane list = pane.part(1, 0, pane.rows - 1 - note_rows, pane.columns);
  selected_ = std::min(selected_, std::max<std::size_t>(shown.rows.size(), 1) - 1);
  std::vector<StyledLine> lines;
  lines.reserve(shown.rows.size());
  for (const Listing::Row& row : shown.rows) lines.push_back({row.text});
  pane.put(0, 0, shown.heading, heading_style);
  draw_list(list, lines, static_cast<int>(selected_));
  draw_text(pane.below(1 + list.rows), shown.notes, faint);
}

StyledLine TournamentScreen::status() const {
  if (const auto& call = client_.call()) {
    return {fmt::format(" You play {} in {}. p goes now. ", call->opponent,
                        time_left_text(time_to_go())),
            beckoning};
  }
  if (!client_.view()) return {"Waiting for the server...", heading_style};
  return {prospects_text(view()), {.colour = Colour::green, .bold = true}};
}

}  // namespace dicehall::client
