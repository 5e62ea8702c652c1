#include "client-cli/plain/plain_client.hpp"

#include <algorithm>
#include <deque>
#include <iostream>
#include <utility>

#include <fmt/format.h>
#include <unistd.h>

#include "client-cli/journey.hpp"
#include "client-cli/plain/commands.hpp"
#include "client-cli/plain/line_reader.hpp"
#include "client-cli/plain/table_text.hpp"
#include "client-cli/visit.hpp"

namespace dicehall::client {
namespace {

void print(const std::string& text) {
  std::cout << text << std::flush;
}

class PlainClient {
 public:
  PlainClient(Loop& loop, const Account& account, const Destination& destination)
      : loop_(loop),
        session_(loop, account,
                 {.online = [this] { visit_ ? visit_->online() : journey_.online(); },
                  .message = [this](const JsonValue& message) { receive(message); },
                  .notice = [](const std::string& text) { print(text + "\n"); }}),
        input_(loop, [this](const std::optional<std::string>& line) { take_line(line); }),
        journey_(
            session_, destination,
            [this, destination](const JsonValue& answer) {
              destination.check(answer);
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
    visit_ ? visit_->receive(message) : journey_.receive(message);
  }

  void arrive(const JsonValue& joined) {
    visit_ = std::make_unique<Visit>(
        session_, joined, Visit::Handlers{.remark = show, .changed = [this] { proceed(); }});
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
    if (line) std::ranges::move(TypedCommand::parse(*line), std::back_inserter(commands_));
    // Someone at the keyboard can always go, even while the server is out of reach.
    const bool quits = !commands_.empty() && commands_.back().verb == "quit";
    if (interactive_ && (quits || input_ended_)) quit();
    proceed();
  }

  /// Does whatever the table and the input now allow.
  void proceed() {
    if (finishing_) return;
    show_position();
    while (visit_->is_settled() && !view().is_over() && !finishing_ && !commands_.empty() &&
           obey(commands_.front())) {
      commands_.pop_front();
    }
    if (finishing_) return;
    if (!input_ended_ && (commands_.empty() || interactive_) && !std::exchange(reading_, true)) {
      input_.read_next();
    }
    if (!visit_->is_settled()) return;
    if (view().is_over()) {
      finish();
    } else if (input_ended_ && commands_.empty() && view().seat &&
               (view().my_turn() != nullptr || view().is_open())) {
      quit();
    }
  }

  void show_position() {
    std::string position = position_text(view(), visit_->cannot_afford());
    if (position != shown_position_) print(shown_position_ = std::move(position));
    const TableView::Turn* turn = view().my_turn();
    if (turn != nullptr && visit_->is_settled() && turn->step != prompted_step_) {
      prompted_step_ = turn->step;
      print(prompt_text(*turn));
    }
  }

  /// False if the command must wait: a script's moves are kept for its turn.
  bool obey(TypedCommand command) {
    const TableView::Turn* turn = view().my_turn();
    if (command.verb == "help") {
      print(help_text(view()));
    } else if (command.verb == "board") {
      print(layout_text(view()) + position_text(view(), visit_->cannot_afford()));
    } else if (command.verb == "stats") {
      visit_->fetch_statistics([](const JsonValue& seats) { print(statistics_text(seats)); });
    } else if (command.verb == "odds") {
      visit_->fetch_analysis(print);
    } else if (command.verb == "say") {
      visit_->say(command.words.at(0));
    } else if (command.verb == "mute") {
      visit_->toggle_mute();
    } else if (command.verb == "start") {
      visit_->start(command.words);
    } else if (command.verb == "quit") {
      quit();
    } else if (command.verb == "leave") {
      finishing_ = true;
      visit_->leave([this] { stop("You have left the table.\n"); });
    } else if (turn == nullptr && !interactive_) {
      return false;
    } else {
      if (command.verb.empty())
        command.verb = turn != nullptr && turn->allows("keep") ? "keep" : "roll";
      visit_->act(command.to_action());
    }
    return true;
  }

  void finish() {
    finishing_ = true;
    if (!view().has_analysis) {
      finish_with_statistics();
      return;
    }
    visit_->fetch_analysis([this](const std::string& review) {
      print(review);
      finish_with_statistics();
    });
  }

  void finish_with_statistics() {
    visit_->fetch_statistics([this](const JsonValue& seats) {
      const bool offer = interactive_ && view().seat;
      stop(statistics_text(seats) +
           (offer ? "For a rematch: dicehall rematch " + view().id + "\n" : ""));
    });
  }

  void quit() {
    stop(visit_->keeps_a_seat() ? seat_kept_text(session_.public_address(), view().id) : "");
  }

  void stop(const std::string& last_words) {
    finishing_ = true;
    print(last_words);
    const int failures = visit_->failed_proofs();
    if (failures != 0)
      show({Remark::Kind::alarm, fmt::format("PROOFS FAILED in this game: {}", failures)});
    loop_.stop(failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
  }

  const TableView& view() const { return visit_->view(); }

  Loop& loop_;
  Session session_;
  LineReader input_;
  Journey journey_;
  std::unique_ptr<Visit> visit_;
  bool interactive_ = isatty(STDIN_FILENO) != 0;

  std::deque<TypedCommand> commands_;
  bool reading_ = false;
  bool input_ended_ = false;
  bool finishing_ = false;
  std::string shown_position_;
  std::optional<std::int64_t> prompted_step_;
};

}  // namespace

int run_plain(const Account& account, const Destination& destination) {
  Loop loop;
  PlainClient client(loop, account, destination);
  return loop.run();
}

}  // namespace dicehall::client
