#include "client-cli/screen/table_screen.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "client-cli/screen/argument_prompt.hpp"
#include "client-cli/table/invitation.hpp"
#include "client-cli/table/overview.hpp"
#include "client-cli/table/result.hpp"

namespace dicehall::client {
namespace {

constexpr const char* choose_a_row = "Choose a row with Up or Down, and then press Enter.";
constexpr Style scannable{.colour = Colour::white_on_black};

using StatusKind = TableModel::StatusLine::Kind;

bool can_draw_blocks() {
  return !glyph("█", "").empty();
}

/// The time left for the turn that matters most to the viewer, if there is a clock.
std::string clock_text(const TableView& view) {
  for (const auto& turn : view.waiting) {
    if (!turn.deadline || (view.my_turn() != nullptr && turn.seat != view.seat)) continue;
    return "  (" + view.clock.left_until(*turn.deadline) + ")";
  }
  return "";
}

}  // namespace

TableScreen::TableScreen(Navigator& navigator, TableModel& model)
    : Screen(navigator), model_(model), panes_(GamePanes::of(view().description)) {
  for (const auto& [kind, text] : model.status()) {
    if (kind == StatusKind::fact) model.tell({.text = text});
  }
  if (model.has_room()) model.tell({.text = "I shows how to invite a friend."});
}

void TableScreen::flash(const std::string& text) {
  Screen::flash(text);
  moves_.clear();
}

void TableScreen::proceed() {
  // "It is not your turn" must not hide that it now is.
  if (!std::exchange(is_my_turn_, view().my_turn() != nullptr) && is_my_turn_) flash_.clear();
  if (dialog_ && dialog_->is_overtaken()) dialog_.reset();
  client_.selection().follow(view());
  while (client_.is_settled()) {
    const auto key = moves_.next(panes_.scene(view()));
    if (!key) break;
    obey(*key);
  }
  if (std::exchange(previewed_seq_, view().seq) != view().seq) {
    preview_.clear();
    if (model_.has_preview())
      model_.fetch_preview([this](const std::string& text) { preview_ = text; });
  }
  if (view().is_over() && !model_.ending()) {
    flash_.clear();
    constexpr std::chrono::seconds time_to_read{4};
    if (view().is_my_fixture() && !came_afterwards_)
      goes_back_at_ = std::chrono::steady_clock::now() + time_to_read;
    model_.conclude();
    // A game's own scores or its cups are the result, so they stay in sight.
    shows_statistics_ = view().lifted.empty() && (!view().looks().scores || !view().outcome ||
                                                  view().outcome->scores.empty());
  }
}

bool TableScreen::is_time_to_go_back() const {
  return model_.has_left() ||
         (goes_back_at_ && !dialog_ && std::chrono::steady_clock::now() >= *goes_back_at_);
}

void TableScreen::obey(Key key) {
  Selection& selection = client_.selection();
  const auto rows = offers_of(view(), view().my_turn(), "row");
  const auto action = panes_.action_for(key, view());
  if (!rows.empty() && ((key == key_enter && !selection.row.empty()) ||
                        (!action && (key == key_enter || key == ' ')))) {
    key == ' ' ? flash(choose_a_row) : play({rows.front().action.name});
  } else if (action) {
    play(*action);
  } else if (key >= '0' && key <= '9') {
    selection.toggle(static_cast<int>((key - '0' + 9) % 10), view());
  } else if (key == key_up || key == key_down) {
    selection.move_row(key == key_down, view());
  }
}

void TableScreen::play(const Action& asked) {
  const bool is_legal = view().my_turn() != nullptr && view().my_turn()->allows(asked.name);
  const Action action =
      is_legal && asked.arguments.empty() ? client_.selection().begin(asked.name, view()) : asked;
  const std::string question = is_legal ? panes_.question_before(action, view()) : "";
  shows_statistics_ = false;
  if (!question.empty()) {
    navigator_.ask({question, [this, action] { client_.act(action); }});
    moves_.clear();
  } else if (action != asked && moves_like(view(), action).empty()) {
    flash(argument_of(view(), action.name, "row").empty()
              ? "First pick dice that go together, by their numbers."
              : choose_a_row);
  } else if (is_legal && action.arguments.size() < arguments_of(view(), action).size()) {
    dialog_ = std::make_shared<ArgumentPrompt>(client_, action);
    moves_.clear();
  } else {
    client_.act(action);
  }
}

UserCommands TableScreen::commands() {
  UserCommands all = model_.commands([this](TableModel::Page page) { turn_to(page); });
  if (shows_statistics_)
    *std::ranges::find(all, 's', &UserCommand::key) = {
        .key = 's', .label = "table", .run = [this] { shows_statistics_ = false; }};
  if (GamePanes::Own::find(view().description.name) == nullptr) {
    all.push_back({.key = 'v', .label = "the whole table", .run = [this] {
                     show(facts_text(view()) + seats_text(view()) + sheet_text(view()));
                   }});
  }
  add_ways_out(all, view().fixture ? "back" : "lobby");
  return all;
}

void TableScreen::press_other(Key key) {
  if (model_.ending()) return;
  moves_.press(key, shown_scene_);
  proceed();
}

void TableScreen::turn_to(TableModel::Page page) {
  if (page == TableModel::Page::help) {
    show(model_.rules() + "\n" + panes_.keys_guide(view()) + "\n" + keys_text() +
         "\nBoth l and q keep your seat.");
  } else if (page == TableModel::Page::invitation) {
    show(model_.invitation(can_draw_blocks()), scannable);
  } else if (page == TableModel::Page::board) {
    shows_statistics_ = false;
  } else {
    model_.fetch_statistics([this](const std::string& text) {
      statistics_ = text;
      shows_statistics_ = true;
    });
  }
}

/// The verdict comes before the review, which may fill the page.
std::string TableScreen::summary() const {
  if (!model_.ending()) return statistics_;
  const TableModel::Summary& ending = *model_.ending();
  std::string text;
  for (const std::string& part :
       {ending.result.value_or("") + ratings_text(view()), evening_text(view()),
        ending.verdict.value_or(""), ending.review.value_or("")})
    text += when(!part.empty(), part + "\n");
  return text + ending.statistics.value_or("");
}

void TableScreen::draw(const Pane& screen, std::size_t waiting) {
  shown_scene_ = panes_.scene(view());
  const bool has_round = view().fixture && view().fixture->system != PairingSystem::round_robin;
  const std::string kind = view().practice ? "  practice"
                           : has_round     ? fmt::format("  round {}", view().fixture->round)
                                           : "";
  const int title_end =
      screen.put(0, 0, fmt::format("{}  {}{} ", view().description.title, view().id, kind), strong);
  panes_.draw_indicator(screen.part(0, title_end, 1, screen.columns), view());

  const int sign_rows = waiting == 0 ? 0 : 1;
  // The link gets a row of its own, so that it can be copied in one piece.
  const std::string link =
      when(model_.has_room(), navigator_.session().public_address().table_url(view().id));
  const Pane table = screen.part(1, 0, screen.rows - (link.empty() ? 3 : 4), GamePanes::columns);
  const Pane side = screen.part(1, GamePanes::columns + 1, table.rows - sign_rows, screen.columns);
  if (!draw_dialog(Dialog::Place::page, screen.part(2, 0, side.rows - 1, screen.columns))) {
    if (shows_statistics_) {
      draw_statistics(table);
    } else if (view().is_open() && !link.empty() && can_draw_blocks()) {
      draw_text(table, qr_code(link), scannable);
    } else {
      panes_.draw_table(table, client_);
    }
    if (!link.empty()) screen.put(screen.rows - 3, 0, link, strong);
    if (!draw_dialog(Dialog::Place::side, side)) draw_side(side);
  }
  if (waiting != 0) {
    screen.put(side.top + side.rows, side.left,
               waiting == 1 ? " Another game waits: Tab "
                            : fmt::format(" {} other games wait: Tab ", waiting),
               beckoning);
  }
  const Pane row = screen.below(screen.rows - 2);
  const int start =
      client_.failed_proofs() == 0 ? 0 : row.put(0, 0, " PROOF FAILED ", alarming) + 1;
  draw_status(row.part(0, start, 1, row.columns), status(row.columns - start));
  draw_keys(row.below(1), key_row("cms?lLoq"));
}

void TableScreen::draw_side(const Pane& pane) const {
  int row = 1 + (!shows_statistics_ && !view().is_open() && panes_.draws_seats() &&
                         view().looks().rows.empty()
                     ? 0
                     : draw_seats(pane));
  std::string footnotes;
  for (const auto& [kind, text] : model_.status()) {
    if (kind == StatusKind::warning) row += draw_text(pane.below(row), text, alarming) + 1;
    if (kind == StatusKind::note) row += draw_text(pane.below(row), text, heading_style) + 1;
    if (kind == StatusKind::footnote && preview_.empty()) footnotes += text + "\n";
  }
  if (const auto mark = client_.dice().mark();
      !model_.ending() && client_.failed_proofs() == 0 && mark != Verdict::Mark::none)
    footnotes += mark == Verdict::Mark::verified ? "dice verified (w)" : "dice committed (w)";
  if (!shows_statistics_ && model_.ending()) {
    row += draw_text(pane.below(row), model_.ending()->result.value_or("") + ratings_text(view()),
                     strong);
    row += draw_text(pane.below(row), evening_text(view()));
    row += draw_text(pane.below(row), model_.ending()->verdict.value_or(""), faint) + 1;
  } else if (view().is_open()) {
    row += draw_text(pane.below(row), evening_text(view()));
  } else {
    row += draw_roll(pane.below(row));
  }
  if (!preview_.empty()) row += draw_text(pane.below(row), preview_, {.colour = Colour::green}) + 1;
  const int foot = pane.rows - static_cast<int>(rows_of(footnotes, pane.columns).size());
  draw_remarks(pane.part(row, 0, foot - row, pane.columns), model_.remarks());
  draw_text(pane.below(std::max(row, foot)), footnotes, faint);
}

int TableScreen::draw_seats(const Pane& pane) const {
  constexpr int widest = 44;
  int row = 0;
  for (const Seat seat : view().all_seats()) {
    const bool is_taken = view().seats[seat.index].has_value();
    if (is_taken || view().awaited_at(seat) || (view().is_open() && !view().evening))
      draw_seat(pane.part(row++, 0, 1, widest), view(), seat,
                is_taken ? panes_.standing(view(), seat) : "");
  }
  return row;
}

int TableScreen::draw_roll(const Pane& pane) const {
  const auto& roll = model_.last_roll();
  if (!roll) return 0;
  int rows = draw_text(pane, "Dice " + dice_text(roll->dice), strong);
  if (!roll->roller.empty()) pane.put(rows++, 0, "rolled by " + roll->roller);
  return rows + 1;
}

void TableScreen::draw_statistics(const Pane& pane) const {
  if (draw_text(pane.part(1, 0, pane.rows, pane.columns - 1), summary()) >= pane.rows)
    pane.put(pane.rows - 1, 0, fit("(the rest is printed when you quit)", pane.columns), strong);
}

StyledLine TableScreen::status(int columns) const {
  for (const auto& [kind, text] : model_.status()) {
    if (kind == StatusKind::alarm) return {" " + text + " ", alarming};
  }
  const bool is_asking = dialog_ && dialog_->place() == Dialog::Place::side;
  const std::string text = is_asking ? dialog_->keys() : turn_text();
  const std::string clock = clock_text(view());
  return {fit(text, std::min(width_of(text), columns - width_of(clock))) + clock,
          {.colour = view().my_turn() != nullptr ? Colour::green : Colour::plain, .bold = true}};
}

/// What the table waits for, and which keys would help.
std::string TableScreen::turn_text() const {
  const TableView& table = view();
  if (!table.seat || (table.fixture && (table.is_open() || table.is_over())))
    return headline(table);
  if (table.is_over()) {
    const std::string& offer = client_.rematch_offer().text();
    if (table.outcome && table.outcome->unplayed) return headline(table);
    return offer.empty() ? "Game over. Press n for a rematch, which is unrated." +
                               when(table.is_host() || (table.host && table.is_away(*table.host)),
                                    " N picks another game.")
                         : offer + " Press n to go to it.";
  }
  if (table.is_open() && table.is_reserved() && (table.is_offer() || !table.host))
    return headline(table) + " Their seats are kept. L calls the game off.";
  if (table.is_open()) {
    return headline(table) + when(table.is_host() || table.is_orphaned(),
                                  " g starts with those here, b fills up with bots.");
  }
  if (table.paused) return headline(table) + when(table.is_host(), " P goes on.");
  const auto* turn = table.my_turn();
  return headline(table) + (turn != nullptr ? ": " + panes_.keys_help(table, *turn) : "");
}

}  // namespace dicehall::client
