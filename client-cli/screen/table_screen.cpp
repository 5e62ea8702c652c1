#include "client-cli/screen/table_screen.hpp"

#include <algorithm>
#include <utility>

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include "client-cli/table/game_text.hpp"
#include "client-cli/table/overview.hpp"

namespace dicehall::client {
namespace {

constexpr Style alarming{.colour = Colour::red, .bold = true, .reverse = true};

Style style_of(Remark::Kind kind) {
  using enum Remark::Kind;
  if (kind == alarm) return alarming;
  if (kind == chat) return {.colour = Colour::cyan};
  return kind == event ? Style{} : Style{.colour = Colour::yellow};
}

}  // namespace

TableScreen::TableScreen(Session& session, const JsonValue& joined, Navigation navigation)
    : session_(session),
      navigation_(std::move(navigation)),
      client_(session, joined,
              {.remark = [this](const Remark& remark) { note(remark); },
               .changed = [this] { changed(); }}),
      panes_(GamePanes::of(client_.view().game)) {
  const TableView& view = client_.view();
  if (view.practice) note({.text = "This is a practice table: its dice are known in advance."});
  if (view.rated) note({.text = "This game is rated. Leaving it is a loss."});
  if (!view.is_over() && !view.joined.find("reserved") &&
      std::ranges::count(view.occupied, false) != 0) {
    const ServerAddress& server = session.public_address();
    note({.text = "Invite a friend with " + server.table_url(view.id)});
    note({.text = "or: " + join_command(server, view.id)});
  }
  changed();
}

void TableScreen::note(const Remark& remark) {
  constexpr std::size_t max_remarks = 200;
  if (remark.kind == Remark::Kind::refusal) {
    refusal_ = remark;
    moves_.clear();
  } else {
    remarks_.push_front(remark);
    if (remarks_.size() > max_remarks) remarks_.pop_back();
  }
  if (!remark.dice.empty()) last_roll_ = remark;
  navigation_.redraw();
}

void TableScreen::changed() {
  // "It is not your turn" must not hide that it now is.
  if (!std::exchange(is_my_turn_, client_.view().my_turn() != nullptr) && is_my_turn_)
    refusal_.reset();
  if (prompt_ && !prompt_->still_applies(client_.view())) prompt_.reset();
  while (client_.is_settled() && !moves_.empty()) {
    const auto action = panes_.action_for(moves_.front(), client_.view());
    moves_.pop_front();
    if (action) play(*action);
  }
  if (client_.view().is_over() && !std::exchange(ended_, true)) {
    show_statistics();
    if (client_.view().has_analysis)
      client_.fetch_analysis([this](const std::string& text) { review_ = text + "\n"; });
  }
  navigation_.redraw();
}

void TableScreen::play(const Action& action) {
  const TableView& view = client_.view();
  const bool is_legal = view.my_turn() != nullptr && view.my_turn()->allows(action.name);
  page_ = Page::table;
  if (is_legal && action.arguments.empty() && !view.arguments_of(action.name).empty()) {
    prompt_.emplace(view, action.name);
    moves_.clear();
  } else {
    client_.act(action);
  }
}

void TableScreen::press(Key key) {
  constexpr std::size_t max_moves_ahead = 16;
  refusal_.reset();
  if (chat_) {
    const auto outcome = chat_->press(key);
    if (outcome == LineEditor::Outcome::entered) client_.say(chat_->text());
    if (outcome != LineEditor::Outcome::typing) chat_.reset();
  } else if (prompt_) {
    const auto outcome = prompt_->press(key);
    if (outcome == LineEditor::Outcome::entered) client_.act(prompt_->action());
    if (outcome != LineEditor::Outcome::typing) prompt_.reset();
  } else if (!press_command(key) && !ended_ && moves_.size() < max_moves_ahead) {
    moves_.push_back(key);
    changed();
  }
}

bool TableScreen::press_command(Key key) {
  const TableView& view = client_.view();
  if (key == 'q') {
    navigation_.quit();
  } else if (key == 'l') {
    navigation_.to_lobby();
  } else if (key == 'L') {
    client_.leave(navigation_.to_lobby);
  } else if (key == 'i') {
    navigation_.accept_invitation();
  } else if (key == 'o' && !view.is_over()) {
    client_.fetch_analysis(
        [this](const std::string& text) { note({.text = boost::trim_copy(text)}); });
  } else if (key == 'c') {
    chat_.emplace();
  } else if (key == 'm') {
    client_.toggle_mute();
  } else if (key == key_escape || (key == 's' && page_ == Page::statistics) ||
             (key == '?' && page_ == Page::rules)) {
    page_ = Page::table;
  } else if (key == 's') {
    show_statistics();
  } else if (key == '?') {
    page_ = Page::rules;
  } else if (key == 'n' && view.is_over()) {
    navigation_.go_to(TableRequest::rematch(view.id));
  } else if ((key == 'g' || key == 'b') && view.is_open()) {
    const auto bots = key == 'b' ? std::ranges::count(view.occupied, false) : 0;
    client_.start(std::vector<std::string>(bots, view.game.strategies.front().name));
  } else {
    return false;
  }
  return true;
}

void TableScreen::show_statistics() {
  client_.fetch_statistics([this](const JsonValue& seats) {
    statistics_ = statistics_text(seats);
    page_ = Page::statistics;
  });
}

std::string TableScreen::summary() const {
  const TableView& view = client_.view();
  return (view.outcome ? headline(view) + "\n" + ratings_text(view) + "\n" : "") + review_ +
         statistics_;
}

void TableScreen::draw(const Pane& screen) const {
  const TableView& view = client_.view();
  const int title_end = screen.put(
      0, 0, fmt::format("{}  {}{} ", view.game.title, view.id, view.practice ? "  practice" : ""),
      strong);
  panes_.draw_indicator(screen.part(0, title_end, 1, screen.columns), view);

  const Pane table = screen.part(1, 0, screen.rows - 3, GamePanes::columns);
  if (page_ == Page::statistics) draw_statistics(table);
  if (page_ == Page::rules) draw_text(table.below(1), rules_text(view.game));
  if (page_ == Page::table) panes_.draw_table(table, client_);

  const Pane side = screen.part(1, GamePanes::columns + 1, screen.rows - 3, screen.columns);
  prompt_ ? prompt_->draw(side) : draw_side(side);

  draw_status(screen.below(screen.rows - 2));
  if (prompt_) return;
  screen.put(screen.rows - 1, 0,
             fmt::format("c chat  m {}  s {}  ? {}  l lobby  {}q quit",
                         client_.is_muted() ? "unmute" : "mute",
                         page_ == Page::statistics ? "table" : "statistics",
                         page_ == Page::rules ? "table" : "rules",
                         view.seat           ? "L leave for good  "
                         : view.has_analysis ? "o odds  "
                                             : ""),
             faint);
}

void TableScreen::draw_side(const Pane& pane) const {
  int row = 1 + (page_ == Page::table && panes_.draws_seats() ? 0 : draw_seats(pane));
  if (last_roll_) {
    const Remark dice{.text = "Dice " + dice_text(last_roll_->dice), .mark = last_roll_->mark};
    row += draw_text(pane.below(row), dice.full_text(), strong) + 1;
  }
  draw_remarks(pane.below(row));
}

int TableScreen::draw_seats(const Pane& pane) const {
  constexpr int widest = 44;
  const TableView& view = client_.view();
  int row = 0;
  for (const Seat seat : first_seats(view.occupied.size())) {
    const bool is_taken = view.occupied[seat.index];
    if (is_taken || view.is_open())
      draw_seat(pane.part(row++, 0, 1, widest), view, seat,
                is_taken ? panes_.standing(view, seat) : "");
  }
  return row;
}

/// The latest that fit, oldest on top.
void TableScreen::draw_remarks(const Pane& pane) const {
  std::deque<std::pair<std::string, Style>> lines;
  for (const Remark& remark : remarks_) {
    if (std::ssize(lines) >= pane.rows) break;
    const auto wrapped = wrap(remark.full_text(), pane.columns - 1);
    for (std::size_t i = wrapped.size(); i-- > 0;) {
      lines.emplace_front((i == 0 ? "" : " ") + wrapped[i], style_of(remark.kind));
    }
  }
  int row = std::min(0, pane.rows - static_cast<int>(lines.size()));
  for (const auto& [text, style] : lines) pane.put(row++, 0, text, style);
}

void TableScreen::draw_statistics(const Pane& pane) const {
  if (draw_text(pane.part(1, 0, pane.rows, pane.columns - 1), summary()) >= pane.rows)
    pane.put(pane.rows - 1, 0, fit("(the rest is printed when you quit)", pane.columns), strong);
}

void TableScreen::draw_status(const Pane& line) const {
  if (chat_) {
    chat_->draw(line, "Say: ");
    return;
  }
  const int start =
      client_.failed_proofs() == 0 ? 0 : line.put(0, 0, " PROOF FAILED ", alarming) + 1;
  if (!session_.is_online()) {
    line.put(0, start, " Offline. Reconnecting... ", alarming);
  } else if (refusal_) {
    line.put(0, start, refusal_->text, {.colour = Colour::red, .bold = true});
  } else {
    const bool mine = client_.view().my_turn() != nullptr;
    const std::string text = turn_text();
    const std::string clock = clock_text();
    const int room = line.columns - start - width_of(clock);
    line.put(0, start, fit(text, std::min(width_of(text), room)) + clock,
             {.colour = mine ? Colour::green : Colour::plain, .bold = true});
  }
}

std::string TableScreen::turn_text() const {
  const TableView& view = client_.view();
  if (prompt_) return prompt_->keys_help();
  if (!view.seat) return headline(view);
  if (view.is_over()) return "Game over. Press n for a rematch.";
  if (view.is_open()) return headline(view) + " g starts with those here, b fills up with bots.";
  const auto* turn = view.my_turn();
  return headline(view) + (turn != nullptr ? ": " + panes_.keys_help(view, *turn) : "");
}

std::string TableScreen::clock_text() const {
  using namespace std::chrono;
  const TableView& view = client_.view();
  for (const auto& turn : view.waiting) {
    if (!turn.deadline || (view.my_turn() != nullptr && turn.seat != view.seat)) continue;
    const auto left = ceil<seconds>(*turn.deadline - steady_clock::now());
    return fmt::format("  ({} s)", std::max(left, seconds{0}).count());
  }
  return "";
}

}  // namespace dicehall::client
