#include "client-cli/plain/plain_table.hpp"

#include <algorithm>
#include <utility>

#include "client-cli/plain/print.hpp"
#include "client-cli/plain/table_text.hpp"
#include "client-cli/table/game_text.hpp"
#include "client-cli/table/overview.hpp"
#include "client-cli/table/table_request.hpp"
#include "common/files/text_file.hpp"

namespace dicehall::client {

PlainTable::PlainTable(Session& session, PlainInput& input, const JsonValue& joined,
                       std::string bell, Handlers handlers)
    : session_(session),
      input_(input),
      bell_(std::move(bell)),
      handlers_(std::move(handlers)),
      table_(session, joined, {.remark = print_remark, .changed = [this] { proceed(); }}) {
  print(arrival_text(view(), session_.public_address()));
  table_.begin();
}

void PlainTable::proceed() {
  // Someone at the keyboard can always go, even while the server is out of reach.
  if (interactive_ && !finishing_) {
    const auto last =
        TypedCommand::parse(input_.lines().empty() ? "" : input_.lines().back(), view().game);
    if (input_.has_ended() || (!last.is_move && last.verb == "quit")) quit();
  }
  ending_.proceed();
  if (finishing_ || table_.is_recalling()) return;
  show_position();
  while (table_.is_settled() && !view().is_over() && !finishing_ && obey_next()) {
  }
  if (finishing_) return;
  const bool has_obeyed_all = commands_.empty() && input_.lines().empty();
  if (has_obeyed_all || interactive_) input_.read_next();
  if (!table_.is_settled()) return;
  if (view().is_over()) {
    finish();
  } else if (input_.has_ended() && has_obeyed_all && view().seat &&
             (view().my_turn() != nullptr || view().is_open())) {
    quit();
  }
}

/// A line that must wait stays with the input, since this game may end first.
bool PlainTable::obey_next() {
  if (commands_.empty()) {
    if (input_.lines().empty()) return false;
    const auto typed = TypedCommand::parse(input_.lines().front(), view().game);
    if (must_wait(typed)) return false;
    input_.lines().pop_front();
    std::ranges::move(typed.is_move ? lines().spell_out(typed) : std::vector{typed},
                      std::back_inserter(commands_));
    return true;
  }
  if (must_wait(commands_.front())) return false;
  obey(commands_.front());
  commands_.pop_front();
  return true;
}

void PlainTable::show_position() {
  auto parts = view().is_open() ? std::vector<std::string>{} : lines().position(table_);
  parts.insert(parts.begin(), absence_text(view()));
  shown_position_.resize(parts.size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i] != shown_position_[i]) print(shown_position_[i] = parts[i]);
  }
  const TableView::Turn* turn = view().my_turn();
  if (!std::exchange(was_my_turn_, turn != nullptr) && turn != nullptr) print(bell_);
  if (turn == nullptr || !table_.is_settled() || turn->step == prompted_step_) return;
  if (interactive_ && table_.has_preview() &&
      std::exchange(previewed_step_, turn->step) != turn->step) {
    table_.fetch_preview(print);
    return;
  }
  prompted_step_ = turn->step;
  print(prompt_text(view(), *turn));
}

void PlainTable::obey(const TypedCommand& command) {
  if (command.is_move) {
    play(command);
  } else if (command.verb == "help") {
    print(help_text(view()));
  } else if (command.verb == "?") {
    print(full_rules_text(view().game, view().joined["options"]) + help_text(view()));
  } else if (command.verb == "preview") {
    table_.has_preview() ? table_.fetch_preview(print) : print("You have no choice to preview.\n");
  } else if (command.verb == "back") {
    table_.come_back();
  } else if (command.verb == "rules") {
    print(full_rules_text(view().game, view().joined["options"]));
  } else if (command.verb == "board") {
    print(lines().layout(view()));
    shown_position_.clear();
    show_position();
  } else if (command.verb == "stats") {
    table_.fetch_statistics(print);
  } else if (command.verb == "why") {
    print(table_.explain_marks());
  } else if (command.verb == "odds") {
    table_.fetch_analysis(print);
  } else if (command.verb == "say") {
    table_.chat().say(command.rest);
  } else if (command.verb == "report") {
    report(command.rest);
  } else if (command.verb == "mute") {
    table_.chat().toggle_mute();
  } else if (command.verb == "start") {
    table_.start(command.words());
  } else if (command.verb == "quit") {
    quit();
  } else if (command.verb == "leave" && interactive_ && !question_before_leaving(view()).empty()) {
    input_.ask(question_before_leaving(view()), [this](bool yes) {
      if (yes && !finishing_) leave();
    });
  } else if (command.verb == "leave") {
    leave();
  }
}

void PlainTable::play(TypedCommand move) {
  const TableView::Turn* turn = view().my_turn();
  if (move.verb.empty() && turn != nullptr) move.verb = lines().usual_action(view(), *turn);
  try {
    table_.act(lines().action_for(move, view()));
    if (!interactive_) return;
    session_.loop().after(std::chrono::seconds(1), [&session = session_] {
      if (session.is_slow()) print("Waiting for the server...\n");
    });
  } catch (const BadInput& bad) {
    print_remark({Remark::Kind::refusal, bad.what()});
  }
}

void PlainTable::report(const std::string& typed) {
  try {
    table_.report(Complaint::read(typed, table_.others()));
  } catch (const BadInput& bad) {
    print_remark({Remark::Kind::refusal, bad.what()});
  }
}

void PlainTable::leave() {
  finishing_ = true;
  table_.leave([this] {
    ending_.tell_result([this] {
      print("You have left the table.\n");
      handlers_.done();
    });
  });
}

void PlainTable::finish() {
  finishing_ = true;
  ending_.tell_all([this] {
    if (interactive_ && view().seat && !view().fixture)
      print("For a rematch: dicehall rematch " + view().id + "\nA rematch is unrated.\n");
    handlers_.done();
  });
}

void PlainTable::quit() {
  finishing_ = true;
  if (table_.keeps_a_seat()) print(seat_kept_text(session_.public_address(), view().id));
  handlers_.quit();
}

}  // namespace dicehall::client
