#include "client-cli/plain/plain_tournament.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include "client-cli/plain/commands.hpp"
#include "client-cli/plain/print.hpp"
#include "client-cli/tournament/tournament_text.hpp"
#include "common/files/text_file.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

/// Reading the terminal would stop a job that runs behind the shell.
bool is_in_the_background() {
  const pid_t foreground = tcgetpgrp(STDIN_FILENO);
  return foreground != -1 && foreground != getpgrp();
}

}  // namespace

PlainTournament::PlainTournament(Navigator& navigator, TournamentModel& model, PlainInput& input,
                                 bool is_new)
    : navigator_(navigator),
      model_(model),
      input_(input),
      is_new_(is_new),
      redraws_(is_new && isatty(STDOUT_FILENO) != 0) {}

void PlainTournament::proceed() {
  const bool quits = !input_.lines().empty() && input_.lines().back() == "quit";
  // Someone at the keyboard can always go, even while the server is out of reach.
  if (input_.is_keyboard() && (quits || input_.has_ended())) navigator_.quit();
  if (!client_.view() || is_leaving()) return;
  has_entered_ = has_entered_ || view().me() != nullptr;
  if (!std::exchange(is_introduced_, true)) introduce();
  if (!view().is_over()) {
    show_standings();
  } else if (!std::exchange(has_shown_end_, true)) {
    show_end();
  }
  if (is_leaving()) return;
  // A game that is on is one that the player is about to go to, or has just finished.
  const bool is_between_games =
      view().me() != nullptr && !client_.call() && view().game_under_way() == nullptr;
  const std::string prospects = is_between_games ? prospects_text(view()) : "";
  if (std::exchange(prospects_shown_, prospects) != prospects) print_line(prospects);

  auto& lines = input_.lines();
  while (client_.is_settled() && !is_leaving() && !lines.empty() && obey(lines.front()))
    lines.pop_front();
  if (is_leaving()) return;
  if ((lines.empty() || input_.is_keyboard()) && !is_in_the_background()) input_.read_next();
  if (!input_.has_ended() || !lines.empty() || !client_.is_settled()) return;
  if (is_new_ && starts_on_enter())
    throw BadInput("the input has ended; give --entrants to start without Enter");
  // An entrant would have no moves for the next game.
  if (view().is_over() || view().am_in()) navigator_.quit();
}

void PlainTournament::introduce() {
  const ServerAddress& server = navigator_.session().public_address();
  const std::string terms = fmt::format("{}", fmt::join(model_.introduction(), "\n"));
  if (is_new_) {
    const auto enough = view().starts_with;
    print(fmt::format(
        "Sign-up code: {}\nTo enter, open the link or run the command:\n  {}\n  {} --name "
        "NAME\n{}\n{}{}\n",
        view().code, server.tournament_url(view().code), tournament_command(server, view().code),
        terms, model_.way_back(),
        enough ? fmt::format("It starts with {} entrants.", *enough) : "Press Enter to start."));
    if (!view().is_open()) return;
    for (const auto& row : standings_listing(view()).rows) print_line(row.text);
    return;
  }
  print(fmt::format("Tournament {}: {}\n{}\n", view().code, view().name, terms));
  came_afterwards_ = view().is_over() && !has_been_away_;
  if (view().is_over()) return;
  print(progress_text(view()) + "\n" + standings_listing(view()).text());
  games_shown_ = view().games_finished;
  if (view().me() == nullptr)
    print(prospects_text(view()) + (view().is_open() ? " Type `enter` to take part.\n" : "\n"));
  if (starts_on_enter()) print("Press Enter to start.\n");
  print("Type `help` for the commands.\n");
}

/// In a pipe, once for each round's worth of games.
void PlainTournament::show_standings() {
  constexpr std::size_t fits_a_screen = 20;
  const std::int64_t games = view().games_finished;
  const std::int64_t step =
      redraws_ ? 1 : std::max<std::int64_t>(1, std::ssize(view().standings) / 2);
  if (games == 0 || (games / step == games_shown_ / step && !view().is_over())) return;
  games_shown_ = games;
  const Listing listing = standings_listing(view(), is_new_ ? Detail::brief : Detail::full);
  print(fmt::format("{}After {} of {} games\n{}", redraws_ ? "\x1b[H\x1b[J" : "\n", games,
                    view().games_in_all,
                    listing.text(view().is_over() ? SIZE_MAX : fits_a_screen)));
}

void PlainTournament::show_end() {
  show_standings();
  print_line(progress_text(view()));
  print_line(rank_text(view()));
  if (!came_afterwards_) {
    navigator_.quit();
  } else if (input_.is_keyboard()) {
    print("Type `help` for the commands, or `quit`.\n");
  }
}

void PlainTournament::come_back() {
  has_been_away_ = true;
  prospects_shown_.clear();
  if (is_introduced_) print("Back at " + view().name + ".\n");
}

std::string PlainTournament::parting_text() const {
  const bool has_a_part =
      client_.view() && !view().is_over() && (view().am_in() || view().is_mine_to_run());
  return has_a_part ? model_.way_back() : "";
}

bool PlainTournament::starts_on_enter() const {
  return view().is_open() && view().is_mine_to_run() && !view().starts_with;
}

UserCommands PlainTournament::commands() {
  UserCommands all = model_.commands([this](const auto& page) { turn_to(page); });
  all.push_back({.usage = "help", .run = [this] { print(help_text(commands())); }});
  return all;
}

void PlainTournament::turn_to(const TournamentModel::Page& page) {
  using enum TournamentModel::Page::Kind;
  if (page.kind == help) {
    print(help_text(commands()));
    return;
  }
  const std::string& player = page.kind == games ? page.player : view().viewer;
  client_.fetch(player, page.kind == cross_table, [page](const TournamentView& now) {
    print((page.kind == standings ? progress_text(now) + "\n" : "") + page.listing(now).text());
  });
}

bool PlainTournament::obey(const std::string& line) {
  TypedCommand typed = TypedCommand::parse(line, " \t");
  if (typed.verb.empty() && starts_on_enter()) typed.verb = "start";
  redraws_ = redraws_ && typed.verb == "start";
  const UserCommands all = commands();
  if (const UserCommand* command = typed.among(all)) {
    command->obey(typed.rest, navigator_);
    return true;
  }
  if (!input_.is_keyboard() && has_entered_) {
    if (view().is_over()) navigator_.quit();
    return false;
  }
  if (!typed.verb.empty())
    print(
        fmt::format("There is no command {} here. Type `help` for them.\n", in_quotes(typed.verb)));
  return true;
}

}  // namespace dicehall::client
