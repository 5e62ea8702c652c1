#include "client-cli/screen/screen_client.hpp"

#include <algorithm>
#include <csignal>
#include <iostream>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client-cli/screen/lobby_screen.hpp"
#include "client-cli/screen/notice_bar.hpp"
#include "client-cli/screen/table_screen.hpp"
#include "client-cli/screen/tournament_screen.hpp"
#include "client-cli/table/overview.hpp"
#include "client-cli/table/result.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

using namespace std::chrono_literals;

class ScreenClient final : public Navigator {
 public:
  ScreenClient(Loop& loop, const Account& account, const std::optional<TableRequest>& asked,
               bool bell)
      : Navigator(loop, account, /*is_watching=*/true), bell_(bell) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT})
      loop.on_signal(signal, [this] { quit(); });
    channel_.on<message::Ratings>([this](const auto& rated) {
      if (!left_ || rated.table != left_->table) return;
      left_->ratings = rated.ratings;
      tell_ratings();
    });
    if (asked) set_out(*asked, /*must_arrive=*/true);
    tick(0);
  }

  /// What stays in the terminal afterwards.
  const std::string& last_words() const { return last_words_; }

 private:
  Screen& screen() {
    if (table_) return *table_;
    if (tournament_) return *tournament_;
    return lobby_;
  }

  bool is_in_the_lobby() const { return !table_ && !tournament_; }

  /// Polling for keys leaves the terminal blocking, as the shell expects to find it. It also bounds
  /// the drawing, however fast the table is.
  void tick(std::uint64_t count) {
    constexpr auto interval = 20ms;
    while (const auto key = Terminal::next_key()) {
      stale_ = true;
      if (key != key_other && !has_quit()) press(*key);
    }
    if (!is_on_the_way()) steer();
    const bool my_turn_here = table_ && table()->view().my_turn() != nullptr;
    if (!std::exchange(my_turn_here_, my_turn_here) && my_turn_here) ring();
    if (is_in_the_lobby() && count % (2s / interval) == 0) lobby_model_.refresh_tables();
    if (std::exchange(stale_, false) || count % (200ms / interval) == 0) draw();
    session().loop().after(interval, [this, count] { tick(count + 1); });
  }

  /// Follows an evening, and takes an entrant to each game and back, but never from a seat whose
  /// game is on.
  void steer() {
    if (table_ && table()->client().keeps_a_seat()) return;
    if (tournament_ && tournament_->is_time_to_go()) {
      ring();
      tournament()->go_to_my_game();
    } else if (table_ && table_->is_time_to_go_back()) {
      close_table();
    } else if (table_ && !table_->has_dialog()) {
      if (const auto way = table()->take_way_on()) go_to(*way);
    }
  }

  void press(Key key) {
    if (question_) {
      const Question asked = *std::exchange(question_, {});
      key == 'y' || key == 'Y' ? asked.yes() : asked.no();
    } else if (notice_.is_open()) {
      notice_.press(key);
    } else if (key == '*' && !screen().has_dialog()) {
      notice_.open();
    } else if (key == key_escape && is_on_the_way()) {
      turn_back();
      note({.text = "Cancelled."});
    } else {
      screen().press(key);
      if (!is_on_the_way()) queue_note_.clear();
      if (!queue_note_.empty()) lobby_.flash(queue_note_);
    }
  }

  void draw() {
    constexpr int least_rows = 24;
    const Pane whole = Terminal::begin_frame();
    // A table has no row to spare in the smallest window, so there the notice covers its keys.
    const bool yields_a_row = notice_.stands() && (!table_ || whole.rows > least_rows);
    const Pane pane = whole.part(0, 0, whole.rows - (yields_a_row ? 1 : 0), whole.columns);
    if (whole.columns < 80 || whole.rows < least_rows) {
      draw_text(pane, "Make the window 80x24 or larger, or press q and use --plain.");
    } else if (notice_.is_open()) {
      notice_.draw_whole(whole);
    } else {
      screen().draw(pane, std::ranges::count_if(my_games().games(), &MyGames::Game::waits_for_me));
      if (notice_.stands()) notice_.draw(whole.below(whole.rows - 1));
    }
    if (question_) {
      const std::string warning = when(!question_->warning.empty(), " " + question_->warning);
      pane.put(pane.rows - 2, 0, fit(warning + " " + question_->text + " (y/n)", pane.columns),
               alarming);
    }
    Terminal::show();
  }

  void ring() const {
    if (bell_) Terminal::ring();
  }

  /// The other screens draw their models' remarks.
  void tell(const Remark& remark) override {
    if (remark.kind == Remark::Kind::refusal || is_in_the_lobby()) screen().flash(remark.text);
    stale_ = true;
  }

  void changed() override {
    if (table_) table_->proceed();
    stale_ = true;
  }

  void show(const std::string& text) override {
    screen().show(text);
    stale_ = true;
  }

  void ask(Question question) override { question_ = std::move(question); }
  void operator_says(const std::string& text) override { notice_.post(text); }
  void my_turn_elsewhere(const TableView& /*view*/) override { ring(); }

  std::string how_to(std::string_view /*word*/, char key) const override {
    return fmt::format("Press {}", key);
  }

  void queued(const std::string& text) override {
    queue_note_ = text + " Esc cancels.";
    note({.text = queue_note_});
  }

  void invited(const message::Invited& invitation, bool is_to_this_tournament) override {
    if (is_to_this_tournament && !table_) return;
    const bool is_taken_there = is_to_this_tournament && !table()->client().keeps_a_seat();
    note({.text = invitation_text(invitation) +
                  (is_in_the_lobby() || is_taken_there ? "." : ". Press i to go.")});
  }

  void ended_elsewhere(const TableView& view) override {
    note({.text = match_text(view) + ". " +
                  (view.is_over() ? headline(view) : "You have no seat there now.")});
    lobby_model_.refresh_results();
  }

  void opened(TableModel& table) override {
    table_.emplace(*this, table);
    leave_the_lobby();
  }

  void opened(TournamentModel& tournament) override {
    tournament_.emplace(*this, tournament);
    leave_the_lobby();
  }

  void leave_the_lobby() {
    lobby_.put_away();
    queue_note_.clear();
    question_.reset();
  }

  void closing(TableModel& table) override {
    left_ = table.view();
    tell_ratings();
    table_.reset();
    approach_the_lobby();
  }

  void closing(TournamentModel& /*tournament*/) override {
    tournament_.reset();
    approach_the_lobby();
  }

  void approach_the_lobby() {
    question_.reset();
    lobby_model_.refresh_results();
    lobby_model_.refresh_tables();
  }

  /// Someone who gives up a rated game is in the lobby by the time that they come.
  void tell_ratings() {
    if (!left_->ratings) return;
    lobby_.flash(fmt::format("{}", fmt::join(split(ratings_text(*left_), "\n"), " ")));
  }

  void quit() override {
    if (has_quit()) return;
    if (table_) last_words_ = table_->summary() + table()->parting_text();
    if (tournament_) last_words_ += tournament_->summary();
    if (failed_proofs() != 0)
      last_words_ += fmt::format("!!! PROOFS FAILED: {} !!!\n", failed_proofs());
    stop();
  }

  bool bell_;
  NoticeBar notice_;
  Channel channel_{session()};
  LobbyModel lobby_model_{session(), *this, my_games()};
  LobbyScreen lobby_{*this, lobby_model_};
  std::optional<TournamentScreen> tournament_;
  std::optional<TableScreen> table_;
  std::optional<TableView> left_;  ///< The last table that was closed.
  std::string queue_note_;         ///< Outlasts the keys pressed meanwhile.
  std::optional<Question> question_;
  bool my_turn_here_ = false;
  bool stale_ = true;
  std::string last_words_;
};

}  // namespace

std::optional<int> run_full_screen(const Account& account, const std::optional<TableRequest>& asked,
                                   bool bell) {
  auto terminal = Terminal::open();
  if (!terminal) return {};
  Loop loop;
  ScreenClient client(loop, account, asked, bell);
  const int status = loop.run();
  terminal.reset();
  std::cout << client.last_words();
  return status;
}

}  // namespace dicehall::client
