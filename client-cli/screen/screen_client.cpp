#include "client-cli/screen/screen_client.hpp"

#include <csignal>
#include <iostream>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client-cli/screen/lobby_screen.hpp"
#include "client-cli/table/overview.hpp"
#include "client-cli/table/pending_table.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

using namespace std::chrono_literals;

class ScreenClient {
 public:
  ScreenClient(Loop& loop, const Account& account, const std::optional<TableRequest>& asked)
      : loop_(loop),
        session_(loop, account,
                 {.online = [this] { come_online(); },
                  .message = [this](const JsonValue& message) { receive(message); },
                  .notice = [this](const std::string& text) { note({.text = text}); }}),
        lobby_(session_, my_tables_, navigation()) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT})
      loop.on_signal(signal, [this] { quit(); });
    if (asked) go_to(*asked, /*must_arrive=*/true);
    tick(0);
  }

  /// What stays in the terminal afterwards.
  const std::string& last_words() const { return last_words_; }

 private:
  Navigation navigation() {
    return {.go_to = [this](const TableRequest& asked) { go_to(asked, false); },
            .to_lobby = [this] { loop_.post([this] { close_table(); }); },
            .accept_invitation = [this] { accept_invitation(); },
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
    if (!table_ && count % (2s / interval) == 0) lobby_.refresh();
    if (std::exchange(stale_, false) || count % (200ms / interval) == 0) draw();
    loop_.after(interval, [this, count] { tick(count + 1); });
  }

  void draw() {
    const Pane screen = Terminal::begin_frame();
    if (screen.columns < 80 || screen.rows < 24) {
      int row = 0;
      for (const auto& line :
           wrap("Make the window 80x24 or larger, or press q and use --plain.", screen.columns)) {
        screen.put(row++, 0, line);
      }
    } else if (table_) {
      table_->draw(screen);
    } else {
      lobby_.draw(screen);
    }
    Terminal::show();
  }

  void come_online() {
    my_tables_ = {};
    for (const std::string& id : session_.tables()) my_tables_.seated.insert(printable(id));
    for (const std::string& id : session_.invitations()) my_tables_.invited.insert(printable(id));
    if (table_) table_->client().online();
    if (pending_) pending_->online();
    stale_ = true;
  }

  void receive(const JsonValue& message) {
    constexpr std::size_t max_invitations = 100;
    if (message["type"].text() == "invited" && my_tables_.invited.size() < max_invitations) {
      my_tables_.invited.insert(printable(message["table"].text()));
      note({.text = printable(message["by"].text()) + " invites you to a game." +
                    (table_ ? " Press i to go." : "")});
    }
    if (left_ && message["type"].text() == "ratings" && message["table"].text() == left_->id) {
      left_->set_ratings(message);
      tell_ratings();
    }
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
    if (awaits_a_table() && key == key_escape) {
      pending_.reset();
      note({.text = "Cancelled."});
    } else if (key != key_other) {
      table_ ? table_->press(key) : lobby_.press(key);
    }
  }

  bool awaits_a_table() const { return pending_ && !pending_->is_over(); }

  void note(const Remark& remark) {
    table_ ? table_->note(remark) : lobby_.note(remark.text);
    stale_ = true;
  }

  void go_to(const TableRequest& asked, bool must_arrive) {
    if (awaits_a_table()) return;
    const auto arrive = [=, this](const JsonValue& answer) {
      if (must_arrive) asked.check(answer);
      if (is_error(answer)) {
        note({Remark::Kind::refusal, "Refused: " + error_text(answer) + "."});
        return;
      }
      close_table();
      my_tables_.invited.erase(answer["table"].text());
      lobby_.put_away();
      table_ = std::make_unique<TableScreen>(session_, answer, navigation());
    };
    pending_ = std::make_unique<PendingTable>(
        session_, asked, arrive,
        [this](const std::string& text) { note({.text = text + " Esc cancels."}); });
  }

  void accept_invitation() {
    if (my_tables_.invited.empty()) return;
    go_to(TableRequest::join(my_tables_.invited.extract(my_tables_.invited.begin()).value()),
          false);
  }

  void close_table() {
    if (!table_) return;
    const TableClient& client = table_->client();
    if (client.keeps_a_seat()) {
      my_tables_.seated.insert(client.view().id);
    } else {
      my_tables_.seated.erase(client.view().id);
    }
    failed_proofs_ += client.failed_proofs();
    left_ = client.view();
    tell_ratings();
    table_.reset();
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
    close_table();
    if (failed_proofs_ != 0)
      last_words_ += fmt::format("!!! PROOFS FAILED: {} !!!\n", failed_proofs_);
    loop_.stop(failed_proofs_ == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
  }

  Loop& loop_;
  Session session_;
  MyTables my_tables_;
  LobbyScreen lobby_;
  std::unique_ptr<TableScreen> table_;
  std::unique_ptr<PendingTable> pending_;
  std::optional<TableView> left_;  ///< The last table that was closed.
  bool stale_ = true;
  int failed_proofs_ = 0;
  std::string last_words_;
};

}  // namespace

std::optional<int> run_full_screen(const Account& account,
                                   const std::optional<TableRequest>& asked) {
  auto terminal = Terminal::open();
  if (!terminal) return {};
  Loop loop;
  ScreenClient client(loop, account, asked);
  const int status = loop.run();
  terminal.reset();
  std::cout << client.last_words();
  return status;
}

}  // namespace dicehall::client
