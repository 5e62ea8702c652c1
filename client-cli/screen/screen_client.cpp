#include "client-cli/screen/screen_client.hpp"

#include <csignal>
#include <iostream>

#include <fmt/format.h>

#include "client-cli/screen/lobby_screen.hpp"
#include "protocol/text.hpp"

namespace dicehall::client {
namespace {

using namespace std::chrono_literals;

class ScreenClient {
 public:
  ScreenClient(Loop& loop, const Account& account, const std::optional<Destination>& destination)
      : loop_(loop),
        session_(loop, account,
                 {.online = [this] { come_online(); },
                  .message =
                      [this](const JsonValue& message) {
                        if (table_) table_->visit().receive(message);
                      },
                  .notice = [this](const std::string& text) { note({.text = text}); }}),
        lobby_(session_, my_tables_, navigation()) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT})
      loop.on_signal(signal, [this] { quit(); });
    if (destination) go_to(*destination, /*must_arrive=*/true);
    tick(0);
  }

  /// What stays in the terminal afterwards.
  const std::string& last_words() const { return last_words_; }

 private:
  Navigation navigation() {
    return {.go_to = [this](const Destination& destination) { go_to(destination, false); },
            .to_lobby = [this] { loop_.post([this] { close_table(); }); },
            .quit = [this] { loop_.post([this] { quit(); }); },
            .redraw = [this] { stale_ = true; }};
  }

  /// Polling for keys leaves the terminal blocking, as the shell expects to find it. It also bounds
  /// the drawing, however fast the table is.
  void tick(std::uint64_t count) {
    constexpr auto interval = 20ms;
    while (const auto key = Terminal::next_key()) {
      stale_ = true;
      if (*key == key_other) continue;
      table_ ? table_->press(*key) : lobby_.press(*key);
    }
    if (!table_ && !travelling_ && count % (2s / interval) == 0) lobby_.refresh();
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
    my_tables_.clear();
    for (const std::string& id : session_.tables()) my_tables_.insert(printable(id));
    if (table_) table_->visit().online();
    stale_ = true;
  }

  void note(const Remark& remark) {
    table_ ? table_->note(remark) : lobby_.note(remark.text);
    stale_ = true;
  }

  void go_to(const Destination& destination, bool must_arrive) {
    if (std::exchange(travelling_, true)) return;
    session_.request(destination.type, destination.fields, [=, this](const JsonValue& answer) {
      travelling_ = false;
      if (must_arrive) destination.check(answer);
      if (is_error(answer)) {
        note({Remark::Kind::refusal, "Refused: " + error_text(answer) + "."});
        return;
      }
      if (table_) close_table();
      table_ = std::make_unique<TableScreen>(session_, answer, navigation());
    });
  }

  void close_table() {
    if (!table_) return;
    const Visit& visit = table_->visit();
    if (visit.keeps_a_seat()) {
      my_tables_.insert(visit.view().id);
    } else {
      my_tables_.erase(visit.view().id);
    }
    failed_proofs_ += visit.failed_proofs();
    table_.reset();
    lobby_.refresh();
    stale_ = true;
  }

  void quit() {
    if (table_) {
      last_words_ = table_->statistics();
      if (table_->visit().keeps_a_seat()) {
        last_words_ += seat_kept_text(session_.account().server, table_->visit().view().id);
      }
    }
    close_table();
    if (failed_proofs_ != 0)
      last_words_ += fmt::format("!!! PROOFS FAILED: {} !!!\n", failed_proofs_);
    loop_.stop(failed_proofs_ == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
  }

  Loop& loop_;
  Session session_;
  std::set<std::string> my_tables_;
  LobbyScreen lobby_;
  std::unique_ptr<TableScreen> table_;
  bool travelling_ = false;
  bool stale_ = true;
  int failed_proofs_ = 0;
  std::string last_words_;
};

}  // namespace

std::optional<int> run_full_screen(const Account& account,
                                   const std::optional<Destination>& destination) {
  auto terminal = Terminal::open();
  if (!terminal) return {};
  Loop loop;
  ScreenClient client(loop, account, destination);
  const int status = loop.run();
  terminal.reset();
  std::cout << client.last_words();
  return status;
}

}  // namespace dicehall::client
