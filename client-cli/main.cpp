#include <boost/algorithm/string/trim.hpp>

#include "client-cli/contest/arena.hpp"
#include "client-cli/load/load.hpp"
#include "client-cli/net/tls.hpp"
#include "client-cli/plain/listings.hpp"
#include "client-cli/plain/plain_client.hpp"
#include "client-cli/play_flags.hpp"
#include "client-cli/screen/screen_client.hpp"
#include "client-cli/subcommands.hpp"
#include "client-cli/table/game_text.hpp"
#include "common/files/text_file.hpp"
#include "common/flags/command_line.hpp"
#include "common/flags/process.hpp"
#include "common/text/text.hpp"
#include "protocol/requests.hpp"
#include "server/games/built_in_catalog.hpp"

namespace dicehall::client {
namespace {

struct Given {
  Account account{.name = environment("USER").value_or("Player")};
  bool plain = false;
  bool bell = false;
  std::string table;
  std::string game;
  std::string rated_game{default_game};
  bool meet_bots = false;
  std::string house;
  ArenaPlan arena;
  LoadPlan load;
};

int go_to(const Given& given, const std::optional<TableRequest>& asked) {
  const Account account = given.account.introduced();
  if (!given.plain) {
    if (const auto status = run_full_screen(account, asked, given.bell)) return *status;
  }
  return asked ? run_plain(account, *asked, given.bell) : run_list(account, "");
}

void declare_rated_play(CLI::App& program, Given& given) {
  CLI::App& queue = *program.add_subcommand("queue", "Find an opponent for a rated game");
  queue.add_option("game", given.rated_game, "Which game")->capture_default_str();
  queue.add_flag("--meet-bots", given.meet_bots, "Be matched with other people's bots too");
  queue.add_option("--house", given.house, "Play this house bot, unrated, if nobody comes in 10 s")
      ->type_name("STRATEGY");
  set_action(queue, [&] {
    return go_to(given, TableRequest::queue(given.rated_game, given.meet_bots, given.house));
  });
}

void declare_arena(CLI::App& arena, Given& given) {
  arena.add_option("--player", given.arena.player, "The bot's player id")->type_name("ID");
  arena
      .add_option("--house", given.arena.house,
                  "Its opponents [the game's first bot, and its perfect one if any]")
      ->type_name("STRATEGY,...")
      ->delimiter(',');
  add_number(arena, "--games", given.arena.games, "Games against each", 1, 10'000'000);
  add_number(arena, "--tables", given.arena.tables, "Games at once", 1, 80);
  arena.add_flag("--json", given.arena.json, "Print the result as JSON");
  arena.add_option("--game", given.arena.game, "The game to play")
      ->type_name("GAME")
      ->capture_default_str();
  add_time<std::chrono::seconds>(arena, "--wait-seconds", given.arena.time_to_arrive,
                                 "Time to take a seat; 0 is no limit");
  add_number(arena, "--turn-seconds", given.arena.turn_seconds, "Time for each action", 0,
             max_turn_seconds);
  set_action(arena, [&] {
    if (given.arena.player.empty())
      throw BadInput("--player is needed: the id in the bot's `welcome`");
    return run_arena(given.account, given.arena);
  });
}

void declare_load(CLI::App& load, Given& given) {
  LoadPlan& plan = given.load;
  add_number(load, "--tables", plan.tables, "Two-seat tables to keep playing", 1, 1'000'000);
  add_number(load, "--rate", plan.rate, "Actions a second in all; 0 is as fast as possible", 0,
             10'000'000);
  add_number(load, "--spectators", plan.spectators, "Spectators at the first table", 0, 1'000'000);
  add_time<std::chrono::seconds>(load, "--seconds", plan.duration, "How long to measure");
  add_time<std::chrono::seconds>(load, "--warmup", plan.warm_up,
                                 "Seconds to play before measuring");
  add_parsed(
      load, "--also", "Other nodes of the cluster; a table's two seats go to different ones",
      [&](const std::string& url) { plan.more_servers.push_back(ServerAddress::parse(url)); })
      ->type_name("URL ...")
      ->take_all()
      ->delimiter(',');
  load.add_flag("--json", plan.json, "Print the result as JSON");
  load.footer(
      "Examples:\n"
      "  dicehall-server --rate-limit 0 --connections-per-ip 0 --signups-per-ip 0\n"
      "  dicehall load --tables 500 --rate 10000");
  set_action(load, [&] {
    plan.password = given.account.password;
    return run_load(given.account.server, plan);
  });
}

/// The help lists the groups in the order of their first commands.
void group_commands(CLI::App& program) {
  const std::map<std::string, std::string_view> groups{
      {"Playing", "play games join watch rematch list queue tournament"},
      {"Records", "leaderboard history stats export"},
      {"Your name and devices", "link recovery-key sign-in sign-up sign-out-others rename"},
      {"Bots and measuring", "bot arena load"}};
  for (const auto& [group, commands] : groups) {
    for (const std::string_view command : split(commands, " "))
      program.get_subcommand(std::string(command))->group(group);
  }
}

void declare_account(CLI::App& program, Given& given) {
  add_parsed(program, "--server", "The server [ws://127.0.0.1:7070]", [&](const std::string& url) {
    given.account.server = ServerAddress::parse(url);
  })->type_name("URL");
  add_parsed(program, "--name", "Who you are; another name is another player [your login name]",
             [&](const std::string& name) {
               // Not is_plain_text: a player may hold a token for a name that draws nothing.
               if (!is_printable(name, SIZE_MAX) || split(name, " ").empty())
                 throw BadInput("is blank or not printable text");
               given.account.name = name;
               given.account.is_named = true;
             })
      ->type_name("NAME");
  add_parsed(program, "--ca-file", "For wss://, trust these authorities instead of the system's",
             tls::trust_only)
      ->type_name("FILE");
  program.add_option("--password", given.account.password, "The password of a private server");
  program
      .add_option("--jwt", given.account.jwt,
                  "A login from the server's site; best set as DICEHALL_JWT")
      ->transform([](const std::string& text) { return boost::trim_copy(text); })
      ->type_name("TOKEN");
}

void declare(CLI::App& program, Given& given) {
  declare_account(program, given);
  program.add_flag("--plain", given.plain, "Lines of text, as in a pipe");
  program.add_flag("--bell", given.bell, "Ring the terminal's bell when your turn comes");

  declare_play(*program.add_subcommand("play", "Open a new table and sit at it"),
               [&](const TableRequest& asked) { return go_to(given, asked); });

  CLI::App& games =
      *program.add_subcommand("games", "Show the server's games, with rules, options and bots");
  games.add_option("game", given.game, "Only this game");
  set_action(games, [&] { return run_games(given.account, given.game); });

  const auto set_table = [&](const std::string& text) { given.table = given.account.follow(text); };
  CLI::App& join = *program.add_subcommand("join", "Take a seat at a table, or go back to yours");
  add_parsed(join, "table", "Its id, such as K7QM-2XWD, or its link", set_table)->required();
  set_action(join, [&] { return go_to(given, TableRequest::join(given.table)); });

  CLI::App& watch = *program.add_subcommand("watch", "Follow a table without a seat");
  add_parsed(watch, "table", "Its id or its link", set_table)->required();
  set_action(watch, [&] { return go_to(given, TableRequest::watch(given.table)); });

  CLI::App& rematch =
      *program.add_subcommand("rematch", "Play a finished table's game again, or go on to another");
  add_parsed(rematch, "table", "Its id or its link", set_table)->required();
  rematch.add_option("game", given.game, "As the host, take everyone on to this game");
  set_action(rematch, [&] { return go_to(given, TableRequest::rematch(given.table, given.game)); });

  CLI::App& list = *program.add_subcommand("list", "Show the tables in the lobby");
  list.add_option("game", given.game, "Only this game");
  set_action(list, [&] { return run_list(given.account.introduced(), given.game); });

  declare_rated_play(program, given);
  declare_record_commands(program, given.account);
  declare_device_commands(program, given.account);
  declare_bot(*program.add_subcommand("bot", "Put a program on the server, as LOGIN-bot or --name"),
              given.account);
  declare_arena(
      *program.add_subcommand("arena", "Play a connected bot against the house, at many tables"),
      given);
  declare_tournament(
      *program.add_subcommand("tournament", "Hold a tournament of people and bots, or go to one"),
      given.account, [&](const TableRequest& asked, const std::string& csv_file) {
        // A new one's code and the file of standings are for scripts too.
        if (asked.type == request::Tournament::type && csv_file.empty()) return go_to(given, asked);
        return run_plain(given.account.introduced(), asked, given.bell, csv_file);
      });
  declare_load(*program.add_subcommand("load", "Measure a server by playing many games on it"),
               given);

  group_commands(program);
  set_action(program, [&] { return go_to(given, std::nullopt); });
  std::string summaries;
  for (const GameDescription& game : built_in_catalog().games)
    summaries += "  " + summary_line(game);
  program.footer("Games:\n" + summaries +
                 "\nExamples:\n"
                 "  dicehall play slop --bots simple\n"
                 "  dicehall --server 192.0.2.7:7070 --name Ada join K7QM-2XWD\n"
                 "  dicehall --server wss://dice.example.org queue\n"
                 "  dicehall play chuck --rounds 10");
}

}  // namespace
}  // namespace dicehall::client

int main(int argc, char** argv) {
  dicehall::client::Given given;
  return dicehall::run_program(
      "dicehall", "Plays dice games on a Dicehall server. With no command, it opens the lobby.",
      argc, argv, [&](CLI::App& program) { dicehall::client::declare(program, given); });
}
