#include "client-cli/plain/plain_client.hpp"

#include <algorithm>
#include <deque>
#include <iostream>
#include <utility>

#include <fmt/format.h>
#include <unistd.h>

#include "client-cli/plain/game_lines.hpp"
#include "client-cli/plain/line_reader.hpp"
#include "client-cli/plain/table_text.hpp"
#include "client-cli/table/game_text.hpp"
#include "client-cli/table/overview.hpp"
#include "client-cli/table/pending_table.hpp"
#include "client-cli/table/table_client.hpp"
#include "common/files/text_file.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

void print(const std::string& text) {
  std::cout << text << std::flush;
}

class PlainClient {
 public:
  PlainClient(Loop& loop, const Account& account, const TableRequest& asked)
      : loop_(loop),
        session_(loop, account,
                 {.online = [this] { table_ ? table_->online() : pending_.online(); },
                  .message = [this](const JsonValue& message) { receive(message); },
                  .notice = [](const std::string& text) { print(text + "\n"); }}),
        input_(loop, [this](const std::optional<std::string>& line) { take_line(line); }),
        pending_(
            session_, asked,
            [this, asked](const JsonValue& answer) {
              asked.check(answer);
              arrive(answer);
            },
            [](const std::string& text) { print(text + "\n"); }) {}

 private:
  void receive(const JsonValue& message) {
    if (message["type"].text() == "invited") {
      print(
          printable(fmt::format("{} invites you to a game: {}", message["by"].text(),
                                join_command(session_.public_address(), message["table"].text()))) +
          "\n");
    }
    table_ ? table_->receive(message) : pending_.receive(message);
  }

  void arrive(const JsonValue& joined) {
    table_ = std::make_unique<TableClient>(
        session_, joined, TableClient::Handlers{.remark = show, .changed = [this] { proceed(); }});
    print(arrival_text(view(), session_.public_address()));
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

  void take_line(const std::optional<std::string>& line) {
    reading_ = false;
    input_ended_ = !line;
    if (line) {
      const auto typed = TypedCommand::parse(*line, view().game);
      std::ranges::move(typed.is_move ? lines().spell_out(typed) : std::vector{typed},
                        std::back_inserter(commands_));
    }
    // Someone at the keyboard can always go, even while the server is out of reach.
    const bool quits =
        !commands_.empty() && !commands_.back().is_move && commands_.back().verb == "quit";
    if (interactive_ && (quits || input_ended_)) quit();
    proceed();
  }

  /// Does whatever the table and the input now allow.
  void proceed() {
    if (after_ratings_ && !table_->awaits_ratings()) tell_ratings();
    if (finishing_) return;
    show_position();
    while (table_->is_settled() && !view().is_over() && !finishing_ && !commands_.empty() &&
           obey(commands_.front())) {
      commands_.pop_front();
    }
    if (finishing_) return;
    if (!input_ended_ && (commands_.empty() || interactive_) && !std::exchange(reading_, true)) {
      input_.read_next();
    }
    if (!table_->is_settled()) return;
    if (view().is_over()) {
      finish();
    } else if (input_ended_ && commands_.empty() && view().seat &&
               (view().my_turn() != nullptr || view().is_open())) {
      quit();
    }
  }

  void show_position() {
    const auto parts = view().is_open() ? std::vector<std::string>{} : lines().position(*table_);
    shown_position_.resize(parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (parts[i] != shown_position_[i]) print(shown_position_[i] = parts[i]);
    }
    const TableView::Turn* turn = view().my_turn();
    if (turn != nullptr && table_->is_settled() && turn->step != prompted_step_) {
      prompted_step_ = turn->step;
      print(prompt_text(view(), *turn));
    }
  }

  /// False if the command must wait: a script's moves are kept for its turn.
  bool obey(const TypedCommand& command) {
    if (command.is_move) {
      if (view().my_turn() == nullptr && !interactive_) return false;
      play(command);
    } else if (command.verb == "help") {
      print(help_text(view()));
    } else if (command.verb == "rules") {
      print(rules_text(view().game));
    } else if (command.verb == "board") {
      print(lines().layout(view()));
      shown_position_.clear();
      show_position();
    } else if (command.verb == "stats") {
      table_->fetch_statistics([](const JsonValue& seats) { print(statistics_text(seats)); });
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
    } else if (command.verb == "leave") {
      finishing_ = true;
      table_->leave([this] { tell_result_then([this] { stop("You have left the table.\n"); }); });
    }
    return true;
  }

  void play(TypedCommand move) {
    const TableView::Turn* turn = view().my_turn();
    if (move.verb.empty() && turn != nullptr) move.verb = lines().usual_action(view(), *turn);
    try {
      table_->act(lines().action_for(move, view()));
    } catch (const BadInput& bad) {
      show({Remark::Kind::refusal, bad.what()});
    }
  }

  void finish() {
    finishing_ = true;
    tell_result_then([this] { review(); });
  }

  /// The ratings follow the last update, unless the server's store fails just then.
  void tell_result_then(std::function<void()> next) {
    constexpr std::chrono::seconds patience{5};
    if (view().outcome) print(headline(view()) + "\n");
    after_ratings_ = std::move(next);
    loop_.after(table_->awaits_ratings() ? patience : std::chrono::seconds{0}, [this] {
      if (after_ratings_) tell_ratings();
    });
  }

  void tell_ratings() {
    print(ratings_text(view()));
    std::exchange(after_ratings_, {})();
  }

  void review() {
    if (!view().has_analysis) {
      finish_with_statistics();
      return;
    }
    table_->fetch_analysis([this](const std::string& text) {
      print(text);
      finish_with_statistics();
    });
  }

  void finish_with_statistics() {
    table_->fetch_statistics([this](const JsonValue& seats) {
      const bool offer = interactive_ && view().seat;
      stop(statistics_text(seats) +
           (offer ? "For a rematch: dicehall rematch " + view().id + "\n" : ""));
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
  Session session_;
  LineReader input_;
  PendingTable pending_;
  std::unique_ptr<TableClient> table_;
  bool interactive_ = isatty(STDIN_FILENO) != 0;

  std::deque<TypedCommand> commands_;
  bool reading_ = false;
  bool input_ended_ = false;
  bool finishing_ = false;
  std::function<void()> after_ratings_;
  std::vector<std::string> shown_position_;
  std::optional<std::int64_t> prompted_step_;
};

}  // namespace

int run_plain(const Account& account, const TableRequest& asked) {
  Loop loop;
  PlainClient client(loop, account, asked);
  return loop.run();
}

}  // namespace dicehall::client
