#include "client-cli/screen/table_screen.hpp"

#include <algorithm>
#include <utility>

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include "client-cli/screen/status_line.hpp"
#include "client-cli/table/overview.hpp"

namespace dicehall::client {

TableScreen::TableScreen(Session& session, const JsonValue& joined, Navigation navigation)
    : session_(session),
      navigation_(std::move(navigation)),
      client_(session, joined,
              {.remark = [this](const Remark& remark) { note(remark); },
               .changed = [this] { changed(); }}),
      panes_(GamePanes::of(client_.view().game)) {
  const TableView& view = client_.view();
  if (view.practice) note({.text = "This is a practice table: its dice are known in advance."});
  if (const std::string stakes = stakes_text(view); !stakes.empty()) note({.text = stakes});
  if (view.joined.find("rematch_of")) note({.text = "This rematch is unrated."});
  if (!view.is_over() && !view.joined.find("reserved") &&
      std::ranges::count(view.occupied, false) != 0) {
    const ServerAddress& server = session.public_address();
    note({.text = "Invite a friend with " + server.table_url(view.id)});
    note({.text = "or: " + join_command(server, view.id)});
  }
  client_.begin();
  changed();
}

void TableScreen::note(const Remark& remark) {
  if (remark.kind == Remark::Kind::refusal) {
    refusal_ = remark;
    moves_.clear();
  } else {
    log_.add(remark);
  }
  navigation_.redraw();
}

void TableScreen::changed() {
  // "It is not your turn" must not hide that it now is.
  if (!std::exchange(is_my_turn_, client_.view().my_turn() != nullptr) && is_my_turn_)
    refusal_.reset();
  if (prompt_ && !prompt_->still_applies(client_.view())) prompt_.reset();
  while (client_.is_settled()) {
    const auto key = moves_.next(panes_.scene(client_.view()));
    if (!key) break;
    if (const auto action = panes_.action_for(*key, client_.view())) play(*action);
  }
  if (std::exchange(previewed_seq_, client_.view().seq) != client_.view().seq) {
    preview_.clear();
    if (client_.has_preview())
      client_.fetch_preview([this](const std::string& text) { preview_ = text; });
  }
  if (client_.view().is_over() && !std::exchange(ended_, true)) {
    constexpr std::chrono::seconds time_to_read{4};
    if (client_.view().is_my_fixture() && client_.view().joined["status"].text() != "over")
      goes_back_at_ = std::chrono::steady_clock::now() + time_to_read;
    show_statistics();
    client_.fetch_verdict([this](const std::string& text) {
      verdict_ = text.empty() ? text : text + "\n";
      navigation_.redraw();
    });
    if (client_.view().has_analysis)
      client_.fetch_analysis([this](const std::string& text) { review_ = text + "\n"; });
  }
  navigation_.redraw();
}

bool TableScreen::is_time_to_go_back() const {
  return goes_back_at_ && !chat_ && !complaint_ && !help_ &&
         std::chrono::steady_clock::now() >= *goes_back_at_;
}

void TableScreen::play(const Action& action) {
  const TableView& view = client_.view();
  const bool is_legal = view.my_turn() != nullptr && view.my_turn()->allows(action.name);
  const std::string question = is_legal ? panes_.question_before(action, view) : "";
  page_ = Page::table;
  if (!question.empty()) {
    navigation_.ask(question, [this, action] { client_.act(action); });
    moves_.clear();
  } else if (is_legal && action.arguments.empty() && !view.arguments_of(action.name).empty()) {
    prompt_.emplace(view, action.name);
    moves_.clear();
  } else {
    client_.act(action);
  }
}

void TableScreen::press(Key key) {
  refusal_.reset();
  if (help_) {
    if (!help_->press(key)) help_.reset();
  } else if (chat_) {
    const auto outcome = chat_->press(key);
    if (outcome == LineEditor::Outcome::entered) client_.chat().say(chat_->text());
    if (outcome != LineEditor::Outcome::typing) chat_.reset();
  } else if (complaint_) {
    const auto outcome = complaint_->press(key);
    if (outcome == LineEditor::Outcome::entered) client_.report(complaint_->complaint());
    if (outcome != LineEditor::Outcome::typing) complaint_.reset();
  } else if (prompt_) {
    const auto outcome = prompt_->press(key);
    if (outcome == LineEditor::Outcome::entered) client_.act(prompt_->action());
    if (outcome != LineEditor::Outcome::typing) prompt_.reset();
  } else if (!press_command(key) && !ended_) {
    moves_.press(key, shown_scene_);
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
    leave();
  } else if (key == '\t') {
    navigation_.to_waiting_game();
  } else if (key == 'i') {
    navigation_.accept_invitation();
  } else if (key == 'o' && !view.is_over()) {
    client_.fetch_analysis(
        [this](const std::string& text) { note({.text = boost::trim_copy(text)}); });
  } else if (key == 'c') {
    chat_.emplace();
  } else if (key == '!') {
    complaint_.emplace(client_.others());
  } else if (key == '*') {
    navigation_.read_notice();
  } else if (key == 'm') {
    client_.chat().toggle_mute();
  } else if (key == key_escape || (key == 's' && page_ == Page::statistics)) {
    page_ = Page::table;
  } else if (key == 's') {
    show_statistics();
  } else if (key == '?') {
    help_.emplace(table_help(view, panes_));
  } else if (key == 'w') {
    help_.emplace(client_.explain_marks());
  } else if (key == 'n' && view.is_over() && !view.fixture) {
    navigation_.go_to(TableRequest::rematch(view.id));
  } else if ((key == 'g' || key == 'b') && view.is_open() && !view.fixture) {
    const auto bots = key == 'b' ? std::ranges::count(view.occupied, false) : 0;
    client_.start(std::vector<std::string>(bots, view.game.strategies.front().strategy));
  } else if (key == 'b' && client_.keeps_a_seat()) {
    client_.come_back();
  } else {
    return false;
  }
  return true;
}

void TableScreen::leave() {
  const auto go = [this] { client_.leave(navigation_.to_lobby); };
  if (const std::string question = question_before_leaving(client_.view()); !question.empty()) {
    navigation_.ask(question, go);
  } else {
    go();
  }
}

void TableScreen::show_statistics() {
  client_.fetch_statistics([this](const std::string& text) {
    statistics_ = text;
    page_ = Page::statistics;
  });
}

std::string TableScreen::summary() const {
  const TableView& view = client_.view();
  return (view.outcome ? headline(view) + "\n" + ratings_text(view) + "\n" : "") + verdict_ +
         review_ + statistics_;
}

void TableScreen::draw(const Pane& screen, std::size_t waiting) {
  const TableView& view = client_.view();
  shown_scene_ = panes_.scene(view);
  const int title_end =
      screen.put(0, 0,
                 fmt::format("{}  {}{} ", view.game.title, view.id,
                             view.practice  ? "  practice"
                             : view.fixture ? fmt::format("  round {}", view.fixture->round)
                                            : ""),
                 strong);
  panes_.draw_indicator(screen.part(0, title_end, 1, screen.columns), view);

  const int sign_rows = waiting == 0 ? 0 : 1;
  const Pane table = screen.part(1, 0, screen.rows - 3, GamePanes::columns);
  const Pane side = screen.part(1, GamePanes::columns + 1, table.rows - sign_rows, screen.columns);
  if (help_) {
    help_->draw(screen.part(2, 0, side.rows - 1, screen.columns));
  } else if (complaint_) {
    complaint_->draw(screen.part(2, 0, side.rows - 1, screen.columns));
  } else {
    page_ == Page::statistics ? draw_statistics(table) : panes_.draw_table(table, client_);
    prompt_ ? prompt_->draw(side) : draw_side(side);
  }
  if (waiting != 0) {
    screen.put(screen.rows - 3, side.left,
               waiting == 1 ? " Another game waits: Tab "
                            : fmt::format(" {} other games wait: Tab ", waiting),
               beckoning);
  }
  draw_status(screen.below(screen.rows - 2));
  screen.put(screen.rows - 1, 0, keys_line(), faint);
}

std::string TableScreen::keys_line() const {
  const TableView& view = client_.view();
  if (help_) return std::string(TextPage::keys);
  if (prompt_ || complaint_) return "";
  return fmt::format(
      "c chat  m {}  s {}  ? help  l {}  {}q quit", session_.mutes_chat() ? "unmute" : "mute",
      page_ == Page::statistics ? "table" : "statistics", view.fixture ? "back" : "lobby",
      view.is_over()      ? ""
      : view.seat         ? "L leave for good  "
      : view.has_analysis ? "o odds  "
                          : "");
}

void TableScreen::draw_side(const Pane& pane) const {
  int row = 1 + (page_ == Page::table && panes_.draws_seats() ? 0 : draw_seats(pane));
  if (const std::string warning = timeout_warning(client_.view()); !warning.empty())
    row += draw_text(pane.below(row), warning, alarming) + 1;
  row += log_.draw_roll(pane.below(row));
  if (!preview_.empty()) row += draw_text(pane.below(row), preview_, {.colour = Colour::green}) + 1;
  const std::string closing = preview_.empty() ? closing_text(client_.view()) : "";
  const int foot = pane.rows - static_cast<int>(rows_of(closing, pane.columns).size());
  log_.draw(pane.part(row, 0, foot - row, pane.columns));
  draw_text(pane.below(std::max(row, foot)), closing, faint);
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
  } else if (session_.is_slow()) {
    line.put(0, start, "Waiting for the server...", {.colour = Colour::yellow, .bold = true});
  } else if (const auto seat = client_.view().seat; seat && client_.view().is_idle(*seat)) {
    line.put(0, start, " The clock is playing for you. Press b when you are back. ", alarming);
  } else if (refusal_) {
    draw_refusal(line.part(0, start, 1, line.columns), refusal_->text);
  } else {
    const bool mine = client_.view().my_turn() != nullptr;
    const std::string text = prompt_ ? prompt_->keys_help() : turn_text(client_, panes_);
    const std::string clock = clock_text(client_.view());
    const int room = line.columns - start - width_of(clock);
    line.put(0, start, fit(text, std::min(width_of(text), room)) + clock,
             {.colour = mine ? Colour::green : Colour::plain, .bold = true});
  }
}

}  // namespace dicehall::client
