#include "client-cli/play_flags.hpp"
#include "client-cli/subcommands.hpp"
#include "client-cli/tournament/new_tournament.hpp"
#include "common/files/text_file.hpp"

namespace dicehall::client {
namespace {

void declare_terms(CLI::App& flags, NewTournament& terms) {
  flags.add_option("--title", terms.title, "What it is called [as in \"SLOP tournament\"]");
  add_number(flags, "--entrants", terms.starts_with,
             "Start when so many players have entered, not on Enter", 1, 160);
  flags.add_option("--game", terms.game, "The game to play")
      ->type_name("GAME")
      ->capture_default_str();
  add_number(flags, "--games", terms.games_per_pair,
             "Games for each pair, with the seats alternated", 1, 20);
  flags.add_flag("--swiss", terms.is_swiss,
                 "A few rounds among the nearest in points, not a round robin");
  add_number(flags, "--rounds", terms.rounds,
             "The rounds of --swiss. A game's own are --option rounds=N", 1, 20);
  flags.add_option("--house", terms.house, "House bots that take part")
      ->type_name("STRATEGY,...")
      ->delimiter(',');
  add_time<std::chrono::seconds>(flags, "--wait-seconds", terms.time_to_come,
                                 "Time to take a seat; 0 is no limit");
  add_number(flags, "--turn-seconds", terms.turn_seconds, "Time for each action", 0,
             max_turn_seconds);
  declare_options(flags, terms.options);
}

TableRequest request_from_flags(const NewTournament& terms) {
  if (terms.rounds && !terms.is_swiss)
    throw BadInput("--rounds is for --swiss. For the rounds of each game, give --option rounds=N");
  TableRequest request = terms.request();
  request.places = {{"`name` ", "--title "},
                    {"`game` ", "--game "},
                    {"`house` ", "--house "},
                    {"`starts_with` ", "--entrants "},
                    {"`wait_seconds` ", "--wait-seconds "},
                    {"`options.rounds` ", "--option rounds=N "}};
  return request;
}

}  // namespace

void declare_tournament(
    CLI::App& tournament, Account& account,
    std::function<int(const TableRequest&, const std::string& csv_file)> go_to) {
  struct Flags {
    std::string code;
    std::string csv_file;
    NewTournament terms;
  };
  const auto given = std::make_shared<Flags>();
  add_parsed(tournament, "code", "Go to the tournament with this code or link, and make no new one",
             [given, &account](const std::string& code) { given->code = account.follow(code); });
  tournament.add_option("--csv", given->csv_file, "Keep the standings here")->type_name("FILE");
  declare_terms(tournament, given->terms);
  tournament.footer(
      "Examples:\n"
      "  dicehall tournament --title \"Class 7b\" --swiss --games 2 --csv standings.csv\n"
      "  dicehall --name Ada tournament K7QM-2XWD");
  set_action(tournament, [given, go_to = std::move(go_to)] {
    if (given->code.empty()) return go_to(request_from_flags(given->terms), given->csv_file);
    if (given->terms != NewTournament{})
      throw BadInput("a tournament's terms cannot be changed, so only --csv goes with a code");
    return go_to(TableRequest::tournament(given->code), given->csv_file);
  });
}

}  // namespace dicehall::client
