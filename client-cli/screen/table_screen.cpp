#include "client-cli/screen/table_screen.hpp"

#include <algorithm>
#include <utility>

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client-cli/table/describe.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

constexpr Style alarming{.colour = Colour::red, .bold = true, .reverse = true};

const GamePanes& panes_for(const std::string& game) {
  if (game == "slop") return slop_panes;
  if (game == "chuck") return chuck_panes;
  throw std::runtime_error("this version cannot draw " + game + "; try --plain");
}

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
      panes_(panes_for(client_.view().game)) {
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
  while (client_.is_settled() && !moves_.empty()) {
    const auto action = panes_.action_for(moves_.front(), client_.view());
    moves_.pop_front();
    if (action) client_.act(*action);
  }
  if (client_.view().is_over() && !std::exchange(ended_, true)) {
    show_statistics();
    if (client_.view().has_analysis)
      client_.fetch_analysis([this](const std::string& text) { review_ = text + "\n"; });
  }
  navigation_.redraw();
}

void TableScreen::press(Key key) {
  constexpr std::size_t max_moves_ahead = 16;
  refusal_.reset();
  if (chat_) {
    const auto outcome = chat_->press(key);
    if (outcome == LineEditor::Outcome::entered) client_.say(chat_->text());
    if (outcome != LineEditor::Outcome::typing) chat_.reset();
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
  } else if (key == 's') {
    if (!std::exchange(showing_statistics_, false)) show_statistics();
  } else if (key == 'n' && view.is_over()) {
    navigation_.go_to(TableRequest::rematch(view.id));
  } else if ((key == 'g' || key == 'b') && view.is_open()) {
    const auto bots = key == 'b' ? std::ranges::count(view.occupied, false) : 0;
    client_.start(std::vector<std::string>(bots, "simple"));
  } else {
    return false;
  }
  return true;
}

void TableScreen::show_statistics() {
  client_.fetch_statistics([this](const JsonValue& seats) {
    statistics_ = statistics_text(seats);
    showing_statistics_ = true;
  });
}

void TableScreen::draw(const Pane& screen) const {
  const TableView& view = client_.view();
  const int title_end = screen.put(
      0, 0,
      fmt::format("{}  {}{} ", game_title(view.game), view.id, view.practice ? "  practice" : ""),
      strong);
  panes_.draw_indicator(screen.part(0, title_end, 1, screen.columns), view);

  const Pane table = screen.part(1, 0, screen.rows - 3, GamePanes::columns);
  if (showing_statistics_) {
    draw_statistics(table);
  } else {
    panes_.draw_table(table, client_);
  }

  const Pane side = screen.part(1, GamePanes::columns + 1, screen.rows - 3, screen.columns);
  int row = draw_seats(side) + 1;
  if (last_roll_) {
    const Remark dice{.text = "Dice " + dice_text(last_roll_->dice), .mark = last_roll_->mark};
    for (const std::string& line : wrap(dice.full_text(), side.columns))
      side.put(row++, 0, line, strong);
    ++row;
  }
  draw_remarks(side.below(row));

  draw_status(screen.below(screen.rows - 2));
  screen.put(
      screen.rows - 1, 0,
      fmt::format("c chat  m {}  s {}  l lobby  {}  q quit", client_.is_muted() ? "unmute" : "mute",
                  showing_statistics_ ? "table" : "statistics",
                  view.seat ? "L leave for good" : "o odds"),
      faint);
}

int TableScreen::draw_seats(const Pane& pane) const {
  constexpr int widest = 44;
  const TableView& view = client_.view();
  int row = 0;
  for (const Seat seat : first_seats(view.occupied.size())) {
    if (!view.occupied[seat.index]) {
      if (view.is_open()) pane.put(row++, 4, "(free seat)", faint);
      continue;
    }
    const bool acts = view.turn_of(seat) != nullptr;
    const std::string standing = (view.is_away(seat)  ? " away "
                                  : seat == view.seat ? " you "
                                                      : " ") +
                                 panes_.standing(view, seat);
    pane.put(row, 0, acts ? ">" : " ", strong);
    int column = pane.put(row, 2, token_of(seat), token_style(seat)) + 1;
    const int name_columns = std::min(pane.columns, widest) - column - width_of(standing);
    column = pane.put(row, column, fit(view.name(seat), name_columns), {.bold = acts});
    pane.put(row++, column, standing);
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
  int row = 1;
  const std::string text = summary();
  for (const std::string_view line : lines_of(text)) {
    if (line.empty()) ++row;
    for (const std::string& part : wrap(line, pane.columns - 1)) pane.put(row++, 0, part);
  }
  if (row > pane.rows)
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
    line.put(0, start, turn_text() + clock_text(),
             {.colour = mine ? Colour::green : Colour::plain, .bold = true});
  }
}

std::string TableScreen::turn_text() const {
  const TableView& view = client_.view();
  if (view.is_over()) return view.seat ? "Game over. Press n for a rematch." : "Game over.";
  if (view.is_open()) {
    return view.seat ? "Waiting for players. g starts with those here, b fills up with bots."
                     : "Waiting for players.";
  }
  if (const auto* turn = view.my_turn()) return "Your turn: " + panes_.keys_help(*turn);
  std::vector<std::string> names;
  names.reserve(view.waiting.size());
  for (const auto& turn : view.waiting) names.push_back(view.name(turn.seat));
  return fmt::format("Waiting for {}", fmt::join(names, ", "));
}

std::string TableScreen::clock_text() const {
  using namespace std::chrono;
  const TableView& view = client_.view();
  for (const auto& turn : view.waiting) {
    if (!turn.deadline_ms || (view.my_turn() != nullptr && turn.seat != view.seat)) continue;
    const auto now = time_point_cast<milliseconds>(system_clock::now()).time_since_epoch();
    return fmt::format("  ({} s)",
                       ceil<seconds>(std::max(milliseconds(*turn.deadline_ms), now) - now).count());
  }
  return "";
}

}  // namespace dicehall::client
