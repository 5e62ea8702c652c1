#include "client-cli/bot_flags.hpp"
#include "client-cli/contest/arena.hpp"
#include "client-cli/device_commands.hpp"
#include "client-cli/load/load.hpp"
#include "client-cli/net/tls.hpp"
#include "client-cli/plain/listings.hpp"
#include "client-cli/plain/plain_client.hpp"
#include "client-cli/play_flags.hpp"
#include "client-cli/record_commands.hpp"
#include "client-cli/screen/screen_client.hpp"
#include "client-cli/table/game_text.hpp"
#include "client-cli/tournament_flags.hpp"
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
  bool is_named = false;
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
  if (!given.plain) {
    if (const auto status = run_full_screen(given.account, asked, given.bell)) return *status;
  }
  return asked ? run_plain(given.account, *asked, given.bell) : run_list(given.account, "");
}

void declare_rated_play(const Command& program, Given& given) {
  const Command queue = program.subcommand("queue", "Find an opponent for a rated game");
  queue.text("game", "", given.rated_game, "Which game");
  queue.flag("--meet-bots", given.meet_bots, "Be matched with other people's bots too");
  queue.text("--house", "STRATEGY", given.house,
             "Play this house bot, unrated, if nobody comes in 10 s");
  queue.action([&] {
    return go_to(given, TableRequest::queue(given.rated_game, given.meet_bots, given.house));
  });
}

void declare_arena(const Command& arena, Given& given) {
  arena.text("--player", "ID", given.arena.player, "The bot's player id");
  arena.list("--house", "STRATEGY,...", given.arena.house,
             "Its opponents [the game's first bot, and its perfect one if any]");
  arena.number("--games", given.arena.games, "Games against each", 1, 10'000'000);
  arena.number("--tables", given.arena.tables, "Games at once", 1, 80);
  arena.flag("--json", given.arena.json, "Print the result as JSON");
  arena.text("--game", "GAME", given.arena.game, "The game to play");
  arena.time<std::chrono::seconds>("--wait-seconds", given.arena.time_to_arrive,
                                   "Time to take a seat; 0 is no limit");
  arena.number("--turn-seconds", given.arena.turn_seconds, "Time for each action", 0,
               max_turn_seconds);
  arena.action([&] {
    if (given.arena.player.empty())
      throw BadInput("--player is needed: the id in the bot's `welcome`");
    return run_arena(given.account, given.arena);
  });
}

void declare_load(const Command& load, Given& given) {
  LoadPlan& plan = given.load;
  load.number("--tables", plan.tables, "Two-seat tables to keep playing", 1, 1'000'000);
  load.number("--rate", plan.rate, "Actions a second in all; 0 is as fast as possible", 0,
              10'000'000);
  load.number("--spectators", plan.spectators, "Spectators at the first table", 0, 1'000'000);
  load.time<std::chrono::seconds>("--seconds", plan.duration, "How long to measure");
  load.time<std::chrono::seconds>("--warmup", plan.warm_up, "Seconds to play before measuring");
  load.list(
      "--also", "URL", "Other nodes of the cluster; a table's two seats go to different ones",
      [&](const std::string& url) { plan.more_servers.push_back(ServerAddress::parse(url)); });
  load.flag("--json", plan.json, "Print the result as JSON");
  load.examples(
      "  dicehall-server --rate-limit 0 --connections-per-ip 0 --signups-per-ip 0\n"
      "  dicehall load --tables 500 --rate 10000");
  load.action([&] {
    plan.password = given.account.password;
    return run_load(given.account.server, plan);
  });
}

void declare(const Command& program, Given& given) {
  const Command flags = program.with_environment();
  flags.option("--server", "URL", "The server [ws://127.0.0.1:7070]",
               [&](const std::string& url) { given.account.server = ServerAddress::parse(url); });
  flags.option("--name", "NAME", "Who you are; another name is another player [your login name]",
               [&](const std::string& name) {
                 // Not is_plain_text: a player may hold a token for a name that draws nothing.
                 if (!is_printable(name, SIZE_MAX) || split(name, " ").empty())
                   throw BadInput("is blank or not printable text");
                 given.account.name = name;
                 given.is_named = true;
               });
  flags.option("--ca-file", "FILE", "For wss://, trust these authorities instead of the system's",
               tls::trust_only);
  flags.text("--password", "TEXT", given.account.password, "The password of a private server");
  flags.flag("--plain", given.plain, "Lines of text, as in a pipe");
  flags.flag("--bell", given.bell, "Ring the terminal's bell when your turn comes");

  declare_play(program.subcommand("play", "Open a new table and sit at it"),
               [&](const TableRequest& asked) { return go_to(given, asked); });

  const Command games =
      program.subcommand("games", "Show the server's games, with rules, options and bots");
  games.text("game", "", given.game, "Only this game");
  games.action([&] { return run_games(given.account, given.game); });

  const auto set_table = [&](const std::string& text) { given.table = given.account.follow(text); };
  const Command join = program.subcommand("join", "Take a seat at a table, or go back to yours");
  join.option("table", "TABLE", "Its id, such as K7QM-2XWD, or its link", set_table);
  join.action([&] { return go_to(given, TableRequest::join(given.table)); });

  const Command watch = program.subcommand("watch", "Follow a table without a seat");
  watch.option("table", "TABLE", "Its id or its link", set_table);
  watch.action([&] { return go_to(given, TableRequest::watch(given.table)); });

  const Command rematch = program.subcommand("rematch", "Play a finished table's game again");
  rematch.option("table", "TABLE", "Its id or its link", set_table);
  rematch.action([&] { return go_to(given, TableRequest::rematch(given.table)); });

  const Command list = program.subcommand("list", "Show the tables in the lobby");
  list.text("game", "", given.game, "Only this game");
  list.action([&] { return run_list(given.account, given.game); });

  declare_rated_play(program, given);
  declare_record_commands(program, given.account);
  declare_device_commands(program, given.account);
  declare_bot(program.subcommand("bot", "Put a program on the server, as LOGIN-bot or --name"),
              given.account, given.is_named);
  declare_arena(
      program.subcommand("arena", "Play a connected bot against the house, at many tables"), given);
  declare_tournament(
      program.subcommand("tournament", "Hold a tournament of people and bots, or go to one"),
      given.account, [&](const TableRequest& asked, const std::string& csv_file) {
        // A new one's code and the file of standings are for scripts too.
        if (asked.type == "tournament" && csv_file.empty()) return go_to(given, asked);
        return run_plain(given.account, asked, given.bell, csv_file);
      });
  declare_load(program.subcommand("load", "Measure a server by playing many games on it"), given);

  program.action([&] { return go_to(given, std::nullopt); });
  std::string summaries;
  for (const GameDescription& game : built_in_catalog().games)
    summaries += "  " + summary_line(game);
  program.section("Games", summaries);
  program.examples(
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
      argc, argv, [&](const auto& program) { dicehall::client::declare(program, given); });
}
