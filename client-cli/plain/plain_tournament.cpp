#include "client-cli/plain/plain_tournament.hpp"

#include <algorithm>
#include <utility>

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>
#include <unistd.h>

#include "client-cli/plain/print.hpp"
#include "client-cli/tournament/tournament_tables.hpp"
#include "client-cli/tournament/tournament_text.hpp"
#include "common/files/text_file.hpp"
#include "common/text/text.hpp"
#include "protocol/table_id.hpp"

namespace dicehall::client {
namespace {

constexpr std::string_view commands_of_anyone =
    R"(  enter, withdraw take part, or give up the rest of your games
  standings       show who is in, or the standings with their tie-breaks
  cross           show the points that each has taken from each
  playing         list the games under way
  games [NAME]    list your games, or another's, with their tables
  watch TABLE     go to a game; `leave` there comes back
  say TEXT        chat; `mute` hides what others say, and shows it again
  report NAME     tell the operator, with any reason after the name; alone, it lists whom
  quit            go, but stay in the tournament
)";

constexpr std::string_view commands_of_the_organiser =
    R"(  start           close the entries and begin
  remove NAME     put an entrant out
  call-off        end the tournament for everyone
)";

void print_line(const std::string& text) {
  if (!text.empty()) print(text + "\n");
}

/// Reading the terminal would stop a job that runs behind the shell.
bool is_in_the_background() {
  const pid_t foreground = tcgetpgrp(STDIN_FILENO);
  return foreground != -1 && foreground != getpgrp();
}

}  // namespace

PlainTournament::PlainTournament(Session& session, PlainInput& input, const std::string& code,
                                 bool is_new, StandingsFile& file, Handlers handlers)
    : session_(session),
      input_(input),
      is_new_(is_new),
      handlers_(std::move(handlers)),
      client_(session, code,
              {.remark = print_remark,
               .changed =
                   [this, &file] {
                     if (client_.view()) file.keep(view());
                     handlers_.changed();
                   }}),
      redraws_(is_new && isatty(STDOUT_FILENO) != 0) {}

void PlainTournament::proceed() {
  is_leaving_ = false;
  const bool quits = !input_.lines().empty() && input_.lines().back() == "quit";
  // Someone at the keyboard can always go, even while the server is out of reach.
  if (input_.is_keyboard() && (quits || input_.has_ended())) quit();
  if (!client_.view() || is_leaving_) return;
  has_entered_ = has_entered_ || view().me() != nullptr;
  if (!std::exchange(is_introduced_, true)) introduce();
  if (!view().is_over()) {
    show_standings();
  } else if (!std::exchange(has_shown_end_, true)) {
    show_end();
  }
  if (is_leaving_) return;
  // A game that is on is one that the player is about to go to, or has just finished.
  const bool is_between_games =
      view().me() != nullptr && !client_.call() && view().game_under_way() == nullptr;
  const std::string prospects = is_between_games ? prospects_text(view()) : "";
  if (std::exchange(prospects_shown_, prospects) != prospects) print_line(prospects);

  auto& lines = input_.lines();
  while (client_.is_settled() && !is_leaving_ && !lines.empty() && obey(lines.front()))
    lines.pop_front();
  if (is_leaving_) return;
  if ((lines.empty() || input_.is_keyboard()) && !is_in_the_background()) input_.read_next();
  if (!input_.has_ended() || !lines.empty() || !client_.is_settled()) return;
  if (is_new_ && starts_on_enter())
    throw BadInput("the input has ended; give --entrants to start without Enter");
  // An entrant would have no moves for the next game.
  if (view().is_over() || view().am_in()) quit();
}

void PlainTournament::introduce() {
  const ServerAddress& server = session_.public_address();
  std::string terms = terms_text(view(), session_.catalog());
  if (const std::string closing = client_.closing_text(); !closing.empty()) terms += "\n" + closing;
  if (is_new_) {
    const auto enough = view().report.find("starts_with");
    print(fmt::format(
        "Sign-up code: {}\nTo enter, open the link or run the command:\n  {}\n  {} --name "
        "NAME\n{}\n{}\n{}\n",
        view().code, server.tournament_url(view().code), tournament_command(server, view().code),
        terms, way_back_text(server, view().code),
        enough ? fmt::format("It starts with {} entrants.", enough->integer())
               : "Press Enter to start."));
    for (const std::string& row :
         view().is_open() ? standings_listing(view()).rows : std::vector<std::string>{})
      print_line(row);
    return;
  }
  print(fmt::format("Tournament {}: {}\n{}\n", view().code, view().name, terms));
  came_afterwards_ = view().is_over() && !has_been_away_;
  if (view().is_over()) return;
  print(progress_text(view()) + "\n" + standings_listing(view()).text());
  games_shown_ = view().count("games_finished");
  if (view().me() == nullptr)
    print(prospects_text(view()) + (view().is_open() ? " Type `enter` to take part.\n" : "\n"));
  if (starts_on_enter()) print("Press Enter to start.\n");
  print("Type `help` for the commands.\n");
}

/// In a pipe, once for each round's worth of games.
void PlainTournament::show_standings() {
  constexpr std::size_t fits_a_screen = 20;
  const std::int64_t games = view().count("games_finished");
  const std::int64_t step =
      redraws_ ? 1 : std::max<std::int64_t>(1, std::ssize(view().standings) / 2);
  if (games == 0 || (games / step == games_shown_ / step && !view().is_over())) return;
  games_shown_ = games;
  const Listing listing = is_new_ ? brief_standings_listing(view()) : standings_listing(view());
  print(fmt::format("{}After {} of {} games\n{}", redraws_ ? "\x1b[H\x1b[J" : "\n", games,
                    view().count("games_in_all"),
                    listing.text(view().is_over() ? SIZE_MAX : fits_a_screen)));
}

void PlainTournament::show_end() {
  show_standings();
  print_line(progress_text(view()));
  print_line(rank_text(view()));
  if (!came_afterwards_) {
    quit();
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
  return has_a_part ? way_back_text(session_.public_address(), view().code) + "\n" : "";
}

bool PlainTournament::starts_on_enter() const {
  return view().is_open() && view().is_mine_to_run() && !view().report.find("starts_with");
}

bool PlainTournament::obey(const std::string& line) {
  const std::string typed = boost::trim_copy(line);
  const std::size_t gap = std::min(typed.find_first_of(" \t"), typed.size());
  const std::string verb =
      typed.empty() && starts_on_enter() ? "start" : ascii_lowercase(typed.substr(0, gap));
  const std::string rest = boost::trim_copy(typed.substr(gap));
  redraws_ = redraws_ && verb == "start";
  try {
    if (obey_command(verb, rest) || obey_organiser(verb, rest)) return true;
  } catch (const BadInput& bad) {
    print_line(bad.what());
    return true;
  }
  if (!input_.is_keyboard() && has_entered_) {
    if (view().is_over()) quit();
    return false;
  }
  if (!verb.empty())
    print(fmt::format("There is no command {} here. Type `help` for them.\n", in_quotes(verb)));
  return true;
}

bool PlainTournament::obey_command(const std::string& verb, const std::string& rest) {
  if (verb == "enter") {
    client_.enter();
  } else if (verb == "withdraw" && view().am_in() && !view().is_open()) {
    confirm(TournamentClient::withdrawal_question, [this] { client_.withdraw(); });
  } else if (verb == "withdraw") {
    client_.withdraw();
  } else if (verb == "standings") {
    client_.fetch(view().player, false, [](const auto& now) {
      print(progress_text(now) + "\n" + standings_listing(now).text());
    });
  } else if (verb == "cross") {
    client_.fetch(view().player, true,
                  [](const auto& now) { print(cross_table_listing(now).text()); });
  } else if (verb == "playing") {
    client_.fetch(view().player, false,
                  [](const auto& now) { print(playing_listing(now).text()); });
  } else if (verb == "games") {
    show_games(rest);
  } else if (verb == "watch") {
    watch(rest);
  } else if (verb == "say") {
    client_.chat().say(rest);
  } else if (verb == "mute") {
    client_.chat().toggle_mute();
  } else if (verb == "report") {
    client_.report(Complaint::read(rest, client_.others()));
  } else if (verb == "help" || verb == "?") {
    print(fmt::format("{}{}", commands_of_anyone,
                      view().is_mine_to_run() ? commands_of_the_organiser : ""));
  } else if (verb == "quit" || verb == "q" || verb == "exit") {
    quit();
  } else {
    return false;
  }
  return true;
}

bool PlainTournament::obey_organiser(const std::string& verb, const std::string& rest) {
  if (verb == "start") {
    client_.start();
  } else if (verb == "remove") {
    look_up(rest, [this](const TournamentView::Entrant& entrant) {
      confirm(TournamentClient::removal_question(entrant),
              [this, entrant] { client_.remove(entrant); });
    });
  } else if (verb == "call-off") {
    confirm(TournamentClient::call_off_question, [this] { client_.call_off(); });
  } else {
    return false;
  }
  return true;
}

/// The view may not have someone who has only just entered.
void PlainTournament::look_up(const std::string& typed_name,
                              std::function<void(const TournamentView::Entrant&)> found) {
  client_.fetch(view().player, false, [typed_name, found = std::move(found)](const auto& now) {
    try {
      found(now.entrant_called(typed_name));
    } catch (const BadInput& bad) {
      print_line(bad.what());
    }
  });
}

void PlainTournament::show_games(const std::string& typed_name) {
  if (typed_name.empty() && view().me() == nullptr) throw BadInput("Whose? Type `games NAME`.");
  look_up(typed_name.empty() ? view().player : typed_name, [this](const auto& entrant) {
    client_.fetch(entrant.player, false, [player = entrant.player](const auto& now) {
      print(games_listing(now, player).text());
    });
  });
}

void PlainTournament::watch(const std::string& typed_table) {
  const auto table = TableId::parse(typed_table);
  if (!table || table->to_string() == view().code)
    throw BadInput("Type `watch TABLE`, with a table that `playing` or `games` lists.");
  is_leaving_ = true;
  handlers_.go_to(client_.way_to(table->to_string()));
}

void PlainTournament::confirm(std::string_view question, std::function<void()> deed) {
  if (!input_.is_keyboard()) {
    deed();
    return;
  }
  input_.ask(std::string(question), [deed = std::move(deed)](bool yes) {
    if (yes) deed();
  });
}

void PlainTournament::quit() {
  is_leaving_ = true;
  handlers_.quit();
}

}  // namespace dicehall::client
