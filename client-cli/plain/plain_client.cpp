#include "client-cli/plain/plain_client.hpp"

#include <algorithm>
#include <deque>
#include <iostream>
#include <utility>

#include <fmt/format.h>
#include <unistd.h>

#include "client-cli/plain/game_ending.hpp"
#include "client-cli/plain/game_lines.hpp"
#include "client-cli/plain/plain_input.hpp"
#include "client-cli/plain/print.hpp"
#include "client-cli/plain/table_text.hpp"
#include "client-cli/table/game_text.hpp"
#include "client-cli/table/my_games.hpp"
#include "client-cli/table/overview.hpp"
#include "client-cli/table/pending_table.hpp"
#include "client-cli/table/table_client.hpp"
#include "common/files/text_file.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

class PlainClient {
 public:
  PlainClient(Loop& loop, const Account& account, TableRequest asked, bool bell)
      : loop_(loop),
        asked_(std::move(asked)),
        bell_(bell ? "\a" : ""),
        session_(loop, account,
                 {.online = [this] { come_online(); },
                  .message = [this](const JsonValue& message) { receive(message); },
                  .notice = [](const std::string& text) { print(text + "\n"); }}),
        input_(loop, {.command = [this](const std::string& line) { take_command(line); },
                      .is_busy = [this] { return !table_->is_settled(); },
                      .taken = [this] { after_line(); }}),
        my_games_(session_, {.my_turn = [this](const TableView& other) { beckon_to(other); },
                             .changed = [this] { loop_.post([this] { follow_my_games(); }); }}) {
    asked_.recalls = interactive_;
    if (asked_.type != "queue") set_out();
  }

 private:
  void come_online() {
    if (interactive_ || !pending_) my_games_.online();
    if (table_) {
      table_->online();
    } else if (pending_) {
      pending_->online();
    }
  }

  void set_out() {
    pending_.emplace(
        session_, asked_,
        [this](const JsonValue& answer) {
          asked_.check(answer);
          arrive(answer);
        },
        [](const std::string& text) { print(text + "\n"); });
  }

  void follow_my_games() {
    if (table_) my_games_.follow(view().id);
    if (pending_ || input_.is_asking()) return;
    my_games_.follow("");
    if (!my_games_.is_known()) return;
    const std::string warning = my_games_.queue_warning();
    if (!warning.empty()) print(warning + "\n");
    if (warning.empty() || !interactive_) {
      set_out();
    } else {
      input_.ask("Queue for another?",
                 [this](bool yes) { yes ? set_out() : loop_.stop(EXIT_SUCCESS); });
    }
  }

  void beckon_to(const TableView& other) const {
    if (!interactive_ || !table_) return;
    print(fmt::format("{}Another game waits for you, {}: {}\n", bell_, match_text(other),
                      join_command(session_.public_address(), other.id)));
  }

  void receive(const JsonValue& message) {
    my_games_.receive(message);
    if (message["type"].text() == "invited") {
      print(
          printable(fmt::format("{} invites you to a game: {}", message["by"].text(),
                                join_command(session_.public_address(), message["table"].text()))) +
          "\n");
    }
    if (table_) {
      table_->receive(message);
    } else if (pending_) {
      pending_->receive(message);
    }
  }

  void arrive(const JsonValue& joined) {
    table_ = std::make_unique<TableClient>(
        session_, joined, TableClient::Handlers{.remark = show, .changed = [this] { proceed(); }});
    ending_.emplace(loop_, *table_);
    print(arrival_text(view(), session_.public_address()));
    table_->begin();
    follow_my_games();
    proceed();
  }

  static void show(const Remark& remark) {
    if (remark.kind != Remark::Kind::alarm) {
      print(remark.full_text() + "\n");
      return;
    }
    const std::string loud = "!!! " + remark.text + " !!!\n";
    print(loud);
    if (isatty(STDOUT_FILENO) == 0) std::cerr << loud;
  }

  void take_command(const std::string& line) {
    const auto typed = TypedCommand::parse(line, view().game);
    std::ranges::move(typed.is_move ? lines().spell_out(typed) : std::vector{typed},
                      std::back_inserter(commands_));
  }

  void after_line() {
    if (!table_) return;
    // Someone at the keyboard can always go, even while the server is out of reach.
    const bool quits =
        !commands_.empty() && !commands_.back().is_move && commands_.back().verb == "quit";
    if (interactive_ && (quits || input_.has_ended())) quit();
    proceed();
  }

  /// Does whatever the table and the input now allow.
  void proceed() {
    ending_->proceed();
    if (finishing_ || table_->is_recalling()) return;
    show_position();
    while (table_->is_settled() && !view().is_over() && !finishing_ && !commands_.empty() &&
           obey(commands_.front())) {
      commands_.pop_front();
    }
    if (finishing_) return;
    if (commands_.empty() || interactive_) input_.read_next();
    if (!table_->is_settled()) return;
    if (view().is_over()) {
      finish();
    } else if (input_.has_ended() && commands_.empty() && view().seat &&
               (view().my_turn() != nullptr || view().is_open())) {
      quit();
    }
  }

  void show_position() {
    auto parts = view().is_open() ? std::vector<std::string>{} : lines().position(*table_);
    parts.insert(parts.begin(), absence_text(view()));
    shown_position_.resize(parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (parts[i] != shown_position_[i]) print(shown_position_[i] = parts[i]);
    }
    const TableView::Turn* turn = view().my_turn();
    if (!std::exchange(was_my_turn_, turn != nullptr) && turn != nullptr) print(bell_);
    if (turn == nullptr || !table_->is_settled() || turn->step == prompted_step_) return;
    if (interactive_ && table_->has_preview() &&
        std::exchange(previewed_step_, turn->step) != turn->step) {
      table_->fetch_preview(print);
      return;
    }
    prompted_step_ = turn->step;
    print(prompt_text(view(), *turn));
  }

  /// False if the command must wait: a script's moves are kept for its turn.
  bool obey(const TypedCommand& command) {
    if (command.is_move) {
      if (view().my_turn() == nullptr && !interactive_) return false;
      play(command);
    } else if (command.verb == "help") {
      print(help_text(view()));
    } else if (command.verb == "?") {
      print(full_rules_text(view().game, view().joined["options"]) + help_text(view()));
    } else if (command.verb == "preview") {
      table_->has_preview() ? table_->fetch_preview(print)
                            : print("You have no choice to preview.\n");
    } else if (command.verb == "back") {
      table_->come_back();
    } else if (command.verb == "rules") {
      print(full_rules_text(view().game, view().joined["options"]));
    } else if (command.verb == "board") {
      print(lines().layout(view()));
      shown_position_.clear();
      show_position();
    } else if (command.verb == "stats") {
      table_->fetch_statistics(print);
    } else if (command.verb == "why") {
      print(table_->explain_marks());
    } else if (command.verb == "odds") {
      table_->fetch_analysis(print);
    } else if (command.verb == "say") {
      table_->say(command.rest);
    } else if (command.verb == "mute") {
      table_->toggle_mute();
    } else if (command.verb == "start") {
      table_->start(command.words());
    } else if (command.verb == "quit") {
      quit();
    } else if (command.verb == "leave" && interactive_ && view().rated && view().seat) {
      input_.ask("Leaving loses this rated game. Leave?", [this](bool yes) {
        if (yes && !finishing_) leave();
      });
    } else if (command.verb == "leave") {
      leave();
    }
    return true;
  }

  void play(TypedCommand move) {
    const TableView::Turn* turn = view().my_turn();
    if (move.verb.empty() && turn != nullptr) move.verb = lines().usual_action(view(), *turn);
    try {
      table_->act(lines().action_for(move, view()));
      if (interactive_) loop_.after(std::chrono::seconds(1), [this] { tell_if_slow(); });
    } catch (const BadInput& bad) {
      show({Remark::Kind::refusal, bad.what()});
    }
  }

  void tell_if_slow() const {
    if (session_.is_slow()) print("Waiting for the server...\n");
  }

  void leave() {
    finishing_ = true;
    table_->leave([this] { ending_->tell_result([this] { stop("You have left the table.\n"); }); });
  }

  void finish() {
    finishing_ = true;
    ending_->tell_all([this] {
      const bool offer = interactive_ && view().seat;
      stop(offer ? "For a rematch: dicehall rematch " + view().id + "\nA rematch is unrated.\n"
                 : "");
    });
  }

  void quit() {
    stop(table_->keeps_a_seat() ? seat_kept_text(session_.public_address(), view().id) : "");
  }

  void stop(const std::string& last_words) {
    finishing_ = true;
    print(last_words);
    const int failures = table_->failed_proofs();
    if (failures != 0)
      show({Remark::Kind::alarm, fmt::format("PROOFS FAILED in this game: {}", failures)});
    loop_.stop(failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
  }

  const TableView& view() const { return table_->view(); }
  const GameLines& lines() const { return GameLines::of(view().game); }

  Loop& loop_;
  TableRequest asked_;
  std::string bell_;  ///< Empty unless one was asked for.
  Session session_;
  PlainInput input_;
  MyGames my_games_;
  std::optional<PendingTable> pending_;
  std::unique_ptr<TableClient> table_;
  std::optional<GameEnding> ending_;
  bool interactive_ = input_.is_keyboard();

  std::deque<TypedCommand> commands_;
  bool finishing_ = false;
  bool was_my_turn_ = false;
  std::vector<std::string> shown_position_;
  std::optional<std::int64_t> prompted_step_;
  std::optional<std::int64_t> previewed_step_;
};

}  // namespace

int run_plain(const Account& account, const TableRequest& asked, bool bell) {
  Loop loop;
  PlainClient client(loop, account, asked, bell);
  return loop.run();
}

}  // namespace dicehall::client
