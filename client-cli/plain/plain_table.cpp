#include "client-cli/plain/plain_table.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client-cli/plain/print.hpp"
#include "client-cli/table/overview.hpp"
#include "client-cli/table/result.hpp"
#include "common/files/text_file.hpp"

namespace dicehall::client {

PlainTable::PlainTable(Navigator& navigator, TableModel& model, PlainInput& input, std::string bell)
    : navigator_(navigator),
      model_(model),
      input_(input),
      bell_(std::move(bell)),
      lines_(GameLines::of(view().description)) {
  introduce();
}

void PlainTable::introduce() const {
  const TableView& table = view();
  print(fmt::format("Table {}: {}. You are ", table.id, table.description.title) +
        (table.seat ? fmt::format("{}, player {} of {}.\n", table.name(*table.seat),
                                  table.seat->index + 1, table.seats.size())
                    : "watching.\n"));
  for (const Seat seat : table.all_seats()) {
    if (!table.seats[seat.index] || seat == table.seat) continue;
    print(fmt::format("Player {} is {}{}.\n", seat.index + 1, table.name(seat),
                      table.is_away(seat) ? " (away)" : ""));
  }
  for (const auto& [kind, text] : model_.status()) {
    if (kind < TableModel::StatusLine::Kind::note) print_line(text);
  }
  print(lines_.layout(table));
  if (model_.has_room()) print(model_.invitation(/*can_draw=*/false));
  if (!table.is_over()) print(evening_text(table));
  const bool is_a_guest = table.seat && table.host && !table.is_host() && !table.is_orphaned();
  if (table.is_open() && (table.fixture || is_a_guest)) {
    print_line(headline(table));
  } else if (table.is_open() && table.seat) {
    print(fmt::format(
        "Waiting for players. Type `start` to begin with those here, or `start {}` to add a bot.\n",
        table.description.strategies.front().strategy));
  }
  if (table.seat && !table.is_over()) print("Type `help` for the commands.\n");
}

bool PlainTable::is_playing() const {
  return !model_.ending() && !model_.client().is_leaving() && !navigator_.has_quit();
}

void PlainTable::proceed() {
  // Someone at the keyboard can always go, even while the server is out of reach.
  if (input_.is_keyboard() && is_playing()) {
    const UserCommands all = commands();
    const auto last = TypedCommand::parse(input_.lines().empty() ? "" : input_.lines().back());
    if (input_.has_ended() || last.among(all, &view().description) == command_called(all, "quit"))
      navigator_.quit();
  }
  if (is_playing() && !model_.client().is_recalling()) play_on();
  if (model_.has_left() && !model_.ending()) model_.conclude();
  if (model_.ending()) show_ending();
  if (lingers_) linger();
}

void PlainTable::play_on() {
  const TableClient& client = model_.client();
  if (!view().awaits_cup()) show_position();
  while (client.is_settled() && !view().is_over() && is_playing() && !navigator_.is_on_the_way() &&
         obey_next()) {
  }
  if (!is_playing()) return;
  const bool has_obeyed_all = moves_.empty() && input_.lines().empty();
  if (has_obeyed_all || input_.is_keyboard()) input_.read_next();
  if (!client.is_settled()) return;
  if (navigator_.is_on_the_way()) return;
  if (view().is_over()) {
    // A script ends with its game, unless that was over before it came.
    const auto way = came_afterwards_ || input_.is_keyboard() ? model_.take_way_on() : std::nullopt;
    way ? navigator_.go_to(*way) : model_.conclude();
  } else if (input_.has_ended() && has_obeyed_all && view().seat &&
             (view().my_turn() != nullptr || view().is_open())) {
    navigator_.quit();
  }
}

/// A script's moves are kept for its turn. Their line stays with the input, since this game may end
/// first.
bool PlainTable::obey_next() {
  const bool moves_wait = view().my_turn() == nullptr && !input_.is_keyboard();
  const bool is_new = moves_.empty();
  if (is_new && input_.lines().empty()) return false;
  const TypedCommand typed = is_new ? TypedCommand::parse(input_.lines().front()) : moves_.front();
  const UserCommands all = commands();
  const UserCommand* command = typed.among(all, &view().description);
  if (command == nullptr && moves_wait) return false;
  is_new ? input_.lines().pop_front() : moves_.pop_front();
  if (command != nullptr) {
    command->obey(typed.rest, navigator_);
  } else if (is_new) {
    std::ranges::move(lines_.spell_out(typed), std::back_inserter(moves_));
  } else {
    play(typed);
  }
  return true;
}

void PlainTable::play(TypedCommand move) {
  const message::Turn* turn = view().my_turn();
  if (move.verb.empty() && turn != nullptr) move.verb = lines_.usual_action(view(), *turn);
  try {
    model_.client().act(lines_.action_for(move, view()));
    if (!input_.is_keyboard()) return;
    navigator_.session().loop().after(std::chrono::seconds(1), [&session = navigator_.session()] {
      if (session.is_slow()) print("Waiting for the server...\n");
    });
  } catch (const BadInput& bad) {
    print_line(bad.what());
  }
}

UserCommands PlainTable::commands() {
  UserCommands all = model_.commands([this](TableModel::Page page) { turn_to(page); });
  all.push_back({.usage = "help", .run = [this] { print(help()); }});
  return all;
}

std::string PlainTable::help() {
  return lines_.moves_help(view()) + help_text(commands(), &view().description);
}

void PlainTable::turn_to(TableModel::Page page) {
  if (page == TableModel::Page::statistics) {
    model_.fetch_statistics(print);
  } else if (page == TableModel::Page::invitation) {
    print(model_.invitation(/*can_draw=*/true));
  } else if (page == TableModel::Page::help) {
    print(model_.rules() + help());
  } else {
    print(lines_.layout(view()));
    shown_position_.clear();
    show_position();
  }
}

void PlainTable::show_position() {
  auto parts = view().is_open() ? std::vector<std::string>{} : lines_.position(model_.client());
  parts.insert(parts.begin(), "");
  for (const auto& [kind, text] : model_.status()) {
    if (kind >= TableModel::StatusLine::Kind::note) parts.front() += text + "\n";
  }
  shown_position_.resize(parts.size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i] != shown_position_[i]) print(shown_position_[i] = parts[i]);
  }
  const message::Turn* turn = view().my_turn();
  if (!std::exchange(was_my_turn_, turn != nullptr) && turn != nullptr) print(bell_);
  if (turn != nullptr && model_.client().is_settled() && turn->step != prompted_step_)
    show_prompt(*turn);
}

void PlainTable::show_prompt(const message::Turn& turn) {
  if (input_.is_keyboard() && model_.has_preview() &&
      std::exchange(previewed_step_, turn.step) != turn.step) {
    model_.fetch_preview(print);
    return;
  }
  prompted_step_ = turn.step;
  std::vector<std::string> choices = turn.actions;
  for (std::string& choice : choices) {
    if (choice == lines_.usual_action(view(), turn)) choice += " (Enter)";
  }
  print(fmt::format("Your turn: {}\n", fmt::join(choices, ", ")) + lines_.hints(view(), turn));
}

void PlainTable::show_ending() {
  const auto& [result, ratings, evening, review, verdict, statistics] = *model_.ending();
  const std::array parts{result, ratings, evening, review, verdict, statistics};
  if (shown_parts_ == parts.size()) return;
  while (shown_parts_ < parts.size() && parts.at(shown_parts_)) print(*parts.at(shown_parts_++));
  if (shown_parts_ < parts.size()) return;
  if (model_.has_left()) {
    print("You have left the table.\n");
    if (view().description.drop_in && !view().fixture)
      print_line("To sit down again: " +
                 join_command(navigator_.session().public_address(), view().id));
  } else if (input_.is_keyboard() && view().host && view().has_company()) {
    print(view().is_host() ? "Type `next GAME`, `rematch` or `quit`.\n"
                           : "Stay, to be taken to the next game, or type `rematch` or `quit`.\n");
    lingers_ = true;
    return;
  } else if (input_.is_keyboard() && view().seat && !view().fixture) {
    print("For a rematch: dicehall rematch " + view().id + "\nA rematch is unrated.\n");
  }
  navigator_.go_back();
}

/// Between the games of an evening.
void PlainTable::linger() {
  if (navigator_.is_on_the_way() || navigator_.has_quit()) return;
  if (const auto way = model_.take_way_on()) return navigator_.go_to(*way);
  for (auto& lines = input_.lines(); !lines.empty() && !navigator_.is_on_the_way();) {
    const TypedCommand typed = TypedCommand::parse(lines.front());
    lines.pop_front();
    const UserCommands all = commands();
    if (const UserCommand* command = typed.among(all)) command->obey(typed.rest, navigator_);
  }
  input_.has_ended() ? navigator_.quit() : input_.read_next();
}

}  // namespace dicehall::client
