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
#include "client-cli/table/pending_table.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

using namespace std::chrono_literals;

class ScreenClient {
 public:
  ScreenClient(Loop& loop, const Account& account, const std::optional<TableRequest>& asked,
               bool bell)
      : loop_(loop),
        bell_(bell),
        session_(loop, account,
                 {.online = [this] { come_online(); },
                  .message = [this](const JsonValue& message) { receive(message); },
                  .notice = [this](const std::string& text) { note({.text = text}); },
                  .operator_says = [this](const std::string& text) { notice_.post(text); }}),
        my_games_(session_,
                  {.my_turn = [this](const TableView& /*view*/) { ring(); },
                   .gone = [this](const TableView& view) { tell_gone(view); },
                   .invited = [this](const JsonValue& message) { tell_invitation(message); },
                   .changed = [this] { stale_ = true; }}),
        lobby_(session_, my_games_, navigation()) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT})
      loop.on_signal(signal, [this] { quit(); });
    if (asked) go_to(*asked, /*must_arrive=*/true);
    tick(0);
  }

  /// What stays in the terminal afterwards.
  const std::string& last_words() const { return last_words_; }

 private:
  struct Question {
    std::string text;
    std::function<void()> yes;
  };

  Navigation navigation() {
    return {
        .go_to = [this](const TableRequest& asked) { go_to(asked, false); },
        .to_lobby = [this] { loop_.post([this] { table_ ? close_table() : close_tournament(); }); },
        .accept_invitation = [this] { go_to_first(&MyGames::Game::is_invitation); },
        .to_waiting_game = [this] { go_to_first(&MyGames::Game::waits_for_me); },
        .read_notice = [this] { notice_.open(); },
        .ask =
            [this](const std::string& text, std::function<void()> yes) {
              question_ = {text, std::move(yes)};
            },
        .quit = [this] { loop_.post([this] { quit(); }); },
        .redraw = [this] { stale_ = true; }};
  }

  /// Polling for keys leaves the terminal blocking, as the shell expects to find it. It also bounds
  /// the drawing, however fast the table is.
  void tick(std::uint64_t count) {
    constexpr auto interval = 20ms;
    while (const auto key = Terminal::next_key()) {
      stale_ = true;
      press(*key);
    }
    if (tournament_ && !awaits_a_table()) steer_through_tournament();
    if (!awaits_a_table()) my_games_.follow(table_ ? table_->client().view().id : "");
    if (before_queue_ && my_games_.is_known()) std::exchange(before_queue_, {})();
    const bool my_turn_here = table_ && table_->client().view().my_turn() != nullptr;
    if (!std::exchange(my_turn_here_, my_turn_here) && my_turn_here) ring();
    if (!table_ && !tournament_ && count % (2s / interval) == 0) lobby_.refresh();
    if (std::exchange(stale_, false) || count % (200ms / interval) == 0) draw();
    loop_.after(interval, [this, count] { tick(count + 1); });
  }

  /// Takes an entrant to each game and back, but never from a seat whose game is on.
  void steer_through_tournament() {
    if (table_ && table_->client().keeps_a_seat()) return;
    if (tournament_->is_time_to_go()) {
      ring();
      tournament_->go_to_my_game();
    } else if (table_ && table_->is_time_to_go_back()) {
      close_table();
    }
  }

  void draw() {
    constexpr int least_rows = 24;
    const Pane whole = Terminal::begin_frame();
    // A table has no row to spare in the smallest window, so there the notice covers its keys.
    const bool yields_a_row = notice_.stands() && (!table_ || whole.rows > least_rows);
    const Pane screen = whole.part(0, 0, whole.rows - (yields_a_row ? 1 : 0), whole.columns);
    if (whole.columns < 80 || whole.rows < least_rows) {
      int row = 0;
      for (const auto& line :
           wrap("Make the window 80x24 or larger, or press q and use --plain.", screen.columns)) {
        screen.put(row++, 0, line);
      }
    } else if (notice_.is_open()) {
      notice_.draw_whole(whole);
    } else {
      const auto waiting = std::ranges::count_if(my_games_.games(), &MyGames::Game::waits_for_me);
      table_        ? table_->draw(screen, waiting)
      : tournament_ ? tournament_->draw(screen, waiting)
                    : lobby_.draw(screen, waiting);
      if (notice_.stands()) notice_.draw(whole.below(whole.rows - 1));
    }
    if (question_) {
      screen.put(screen.rows - 2, 0, fit(" " + question_->text + " (y/n)", screen.columns),
                 alarming);
    }
    Terminal::show();
  }

  void ring() const {
    if (bell_) Terminal::ring();
  }

  bool follows(const std::string& code) const {
    return tournament_ && tournament_->client().code() == code;
  }

  void tell_invitation(const JsonValue& invited) {
    const auto code = invited.find("tournament");
    const bool is_followed = code && follows(code->text());
    if (is_followed && !table_) return;
    const bool is_taken_there = is_followed && !table_->client().keeps_a_seat();
    note({.text = invitation_text(invited) +
                  ((table_ || tournament_) && !is_taken_there ? ". Press i to go." : ".")});
  }

  void tell_gone(const TableView& view) {
    if (view.fixture && follows(view.fixture->tournament)) return;
    note({.text = match_text(view) + ". " +
                  (view.is_over() ? headline(view) : "You have no seat there now.")});
    lobby_.refresh_results();
  }

  void come_online() {
    my_games_.online();
    lobby_.refresh_results();
    if (tournament_) tournament_->client().online();
    if (table_) table_->client().online();
    if (pending_) pending_->online();
    stale_ = true;
  }

  void receive(const JsonValue& message) {
    my_games_.receive(message);
    if (message["type"].text() == "ratings") lobby_.refresh_results();
    if (left_ && message["type"].text() == "ratings" && message["table"].text() == left_->id) {
      left_->set_ratings(message);
      tell_ratings();
    }
    if (tournament_) tournament_->client().receive(message);
    if (table_) table_->client().receive(message);
    if (pending_) pending_->receive(message);
  }

  /// Someone who gives up a rated game is in the lobby by the time that they come.
  void tell_ratings() {
    if (left_->ratings.empty()) return;
    lobby_.note(fmt::format("{}", fmt::join(split(ratings_text(*left_), "\n"), " ")));
    stale_ = true;
  }

  void press(Key key) {
    if (question_ && key != key_other) {
      const Question asked = *std::exchange(question_, {});
      if (key == 'y' || key == 'Y') asked.yes();
    } else if (notice_.is_open() && key != key_other) {
      notice_.press(key);
    } else if ((awaits_a_table() || before_queue_) && key == key_escape) {
      before_queue_ = {};
      pending_.reset();
      note({.text = "Cancelled."});
    } else if (key != key_other) {
      table_ ? table_->press(key) : tournament_ ? tournament_->press(key) : lobby_.press(key);
      if (!table_ && awaits_a_table()) lobby_.note(queue_note_);
    }
  }

  bool awaits_a_table() const { return pending_ && !pending_->is_over(); }

  void note(const Remark& remark) {
    table_        ? table_->note(remark)
    : tournament_ ? tournament_->note(remark)
                  : lobby_.note(remark.text);
    stale_ = true;
  }

  void go_to(const TableRequest& asked, bool must_arrive) {
    if (awaits_a_table()) return;
    before_queue_ = {};
    if (asked.type != "queue") {
      set_out(asked, must_arrive);
      return;
    }
    before_queue_ = [=, this] {
      const std::string warning = my_games_.queue_warning();
      if (warning.empty()) {
        set_out(asked, must_arrive);
      } else {
        question_ = {warning + " Queue for another?", [=, this] { set_out(asked, must_arrive); }};
      }
    };
  }

  void set_out(TableRequest asked, bool must_arrive) {
    asked.recalls = true;
    queue_note_.clear();
    const auto arrive = [=, this](const JsonValue& answer) {
      if (must_arrive) asked.check(answer);
      if (is_error(answer)) {
        note({Remark::Kind::refusal, "Refused: " + error_text(answer) + "."});
        return;
      }
      close_table();
      question_.reset();
      lobby_.put_away();
      if (leads_to_a_tournament(answer)) {
        follow_tournament(printable(answer["table"].text()));
        return;
      }
      open_table(answer);
      // If another asked in the same moment, the watch on their offer has overtaken this request.
      if (asked.type == "rematch") table_->client().come_back();
    };
    pending_ =
        std::make_unique<PendingTable>(session_, asked, arrive, [this](const std::string& text) {
          queue_note_ = text + " Esc cancels.";
          note({.text = queue_note_});
        });
  }

  void open_table(const JsonValue& joined) {
    table_ = std::make_unique<TableScreen>(session_, joined, navigation());
    const TableView& view = table_->client().view();
    my_games_.follow(view.id);
    if (view.is_my_fixture() && !view.is_over()) follow_tournament(view.fixture->tournament);
    if (tournament_ && view.seat) tournament_->client().attend(view.id);
  }

  void follow_tournament(const std::string& code) {
    if (!follows(code))
      tournament_ = std::make_unique<TournamentScreen>(session_, code, navigation());
    stale_ = true;
  }

  void close_tournament() {
    question_.reset();
    tournament_.reset();
    lobby_.refresh_results();
    lobby_.refresh();
    stale_ = true;
  }

  void go_to_first(const std::function<bool(const MyGames::Game&)>& wanted) {
    const auto games = my_games_.games();
    const auto found = std::ranges::find_if(games, wanted);
    if (found != games.end()) go_to(TableRequest::join(found->id), false);
  }

  void close_table() {
    if (!table_) return;
    const TableClient& client = table_->client();
    my_games_.walked_from(client.view().id, client.keeps_a_seat());
    failed_proofs_ += client.failed_proofs();
    left_ = client.view();
    tell_ratings();
    question_.reset();
    table_.reset();
    lobby_.refresh_results();
    lobby_.refresh();
    stale_ = true;
  }

  void quit() {
    if (table_) {
      last_words_ = table_->summary();
      if (table_->client().keeps_a_seat()) {
        last_words_ += seat_kept_text(session_.public_address(), table_->client().view().id);
      }
    }
    if (tournament_) last_words_ += tournament_->summary();
    close_table();
    if (failed_proofs_ != 0)
      last_words_ += fmt::format("!!! PROOFS FAILED: {} !!!\n", failed_proofs_);
    loop_.stop(failed_proofs_ == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
  }

  Loop& loop_;
  bool bell_;
  NoticeBar notice_;
  Session session_;
  MyGames my_games_;
  LobbyScreen lobby_;
  std::unique_ptr<TournamentScreen> tournament_;  ///< Behind the table, if there is one.
  std::unique_ptr<TableScreen> table_;
  std::unique_ptr<PendingTable> pending_;
  std::optional<TableView> left_;       ///< The last table that was closed.
  std::function<void()> before_queue_;  ///< Waits to know whether the user is in a rated game.
  std::string queue_note_;              ///< Outlasts the keys pressed meanwhile.
  std::optional<Question> question_;
  bool my_turn_here_ = false;
  bool stale_ = true;
  int failed_proofs_ = 0;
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
