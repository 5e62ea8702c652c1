// The two commands that play strategies and programs, with no server.

#include <iostream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"
#include "kit/reports/progress_bar.hpp"
#include "server-cli/commands.hpp"
#include "server/shelf/game_folder.hpp"
#include "tools/arena/arena.hpp"
#include "tools/transcript/file_options.hpp"
#include "tools/transcript/transcript.hpp"

namespace dicehall {
namespace {

void declare_programs(CLI::App& command, NamedPrograms& programs) {
  add_parsed(command, "--program",
             "Make NAME a strategy: a program that reads a line and answers with one",
             [&](const std::string& definition) { programs.add(definition); })
      ->type_name("NAME=COMMAND ...")
      ->take_all();
  add_time<std::chrono::seconds>(command, "--answer-seconds", programs.times.answer,
                                 "Time for a program's answer; 0 is no limit");
  add_time<std::chrono::seconds>(command, "--start-seconds", programs.times.start,
                                 "More time for its first answer; 0 is no limit");
}

GameFile load_and_warn(const std::string& name) {
  GameFile file = GameFile::load(name);
  std::cerr << file.warnings;
  return file;
}

std::string current_test() {
  const std::string suite = "properties/testsuite.properties";
  if (!std::filesystem::exists(suite)) {
    throw BadInput("no FILE was given, and there is no " + suite + " to name one");
  }
  const Properties properties = load_properties(suite);
  const std::string name = properties.text("current_test").value_or("");
  if (name.empty()) properties.refuse("current_test", "it is missing");
  return "properties/" + name;
}

void declare_slop(CLI::App& command) {
  struct Given {
    std::string file;
    TranscriptOptions options;
  };
  const auto given = std::make_shared<Given>();
  command.add_option("file", given->file,
                     "A .properties file; else properties/testsuite.properties names one");
  command.add_flag("--auto", given->options.all_auto, "Every player plays by itself");
  command.add_flag("--classic", given->options.classic, "No shield, knockback or toggle");
  command
      .add_option("--strategies", given->options.strategies,
                  "One for all the auto players, or one for each [the only program, or simple]")
      ->type_name("NAME,...")
      ->delimiter(',');
  declare_programs(command, given->options.programs);
  set_action(command, [given] {
    if (given->file.empty()) std::cout << printable(given->file = current_test()) << '\n';
    play_transcript(load_and_warn(given->file), given->options, {std::cin, std::cout, std::cerr});
    return EXIT_SUCCESS;
  });
}

struct ArenaFlags {
  ArenaPlan plan;
  std::string game{default_game};
  std::optional<std::int64_t> games;
  std::string properties;
  bool json = false;
  bool csv = false;
};

constexpr std::int64_t usual_games_with_programs = 2000;

const GameType& game_for_arena(const std::string& name, const std::string& folder) try {
  if (ascii_lowercase(name).ends_with(".lua")) return load_game_file(name);
  if (folder.empty()) return built_in_game(name);
  const auto tell_errors = [](bool is_error, const std::string& line) {
    if (is_error) std::cerr << line << '\n';
  };
  return GameFolder(folder, tell_errors).shelf()->at(name);
} catch (const std::runtime_error& error) {
  throw BadInput(error.what());
}

ArenaPlan plan_from(const ArenaFlags& flags, const ServerSettings& settings) try {
  ArenaPlan plan = flags.plan;
  plan.game = &game_for_arena(flags.game, settings.games_directory);
  if (plan.save_folder.empty() && !plan.games_to_save.is_empty())
    throw BadInput("--save-games needs --save");
  if (!plan.programs.commands.empty() || plan.game->script != nullptr)
    plan.games = usual_games_with_programs;
  plan.games = flags.games.value_or(plan.games);
  const JsonValue options = JsonValue::parse(plan.options);
  if (!options.is_object()) throw BadInput(R"(--options must be an object, such as {"dice":2})");
  if (flags.properties.empty()) return plan;

  if (flags.game != "slop") throw BadInput("--properties is for slop");
  const GameFile file = load_and_warn(flags.properties);
  if (file.is_auto.size() != 2 || file.practice.seed || !file.practice.scripts.empty())
    std::cerr << "note: the arena takes the file's board and dice.count. It has its own seats, and "
                 "dice by --seed.\n";
  plan.options = options_of(file, options);
  return plan;
} catch (const JsonError& error) {
  throw BadInput(fmt::format("--options: {}", error.what()));
}

int hold_arena(const ArenaFlags& flags, const ServerSettings& settings) {
  const ArenaPlan plan = plan_from(flags, settings);
  for (const auto& [name, command] : plan.programs.commands) {
    if (!plan.strategies.empty() && std::ranges::count(plan.strategies, name) == 0)
      std::cerr << "note: " + name + " does not play, since --strategies does not name it.\n";
  }
  const ProgressBar bar;
  const ArenaResults results = run_arena(plan, {.progress = [&](double share) { bar.show(share); },
                                                .first_fault =
                                                    [&](const std::string& text) {
                                                      bar.clear();
                                                      std::cerr << text;
                                                    }});
  bar.clear();
  std::cout << (flags.json  ? results.json()
                : flags.csv ? results.csv()
                            : results.table())
            << std::flush;
  std::cerr << results.fault_counts();
  if (!plan.save_folder.empty())
    std::cerr << fmt::format("Logs saved in {}: {}\n", printable(plan.save_folder), results.saved);
  if (!results.never_answered.empty()) {
    throw std::runtime_error(
        fmt::format("the result means nothing, since {} never made a move in {}",
                    fmt::join(results.never_answered, " and "), plan.game->title));
  }
  return EXIT_SUCCESS;
}

void declare_arena(CLI::App& command, const ServerSettings& settings) {
  const auto flags = std::make_shared<ArenaFlags>();
  ArenaPlan& plan = flags->plan;
  std::vector<std::string> games;
  std::string strategies;
  for (const GameType* game : Shelf::built_in()->types()) {
    games.push_back(game->name);
    strategies += fmt::format("\nStrategies of {}:\n", game->name);
    for (const auto& strategy : game->strategies)
      strategies += fmt::format("  {:<10} {}\n", strategy.strategy, strategy.description);
  }
  command.footer(
      "Examples:\n"
      "  dicehall-server arena --strategies simple,perfect\n"
      "  dicehall-server arena --program mine='python3 mine.py' --strategies mine,perfect\n"
      "  dicehall-server arena --game yacht --seats 1\n" +
      strategies);
  command
      .add_option("--game", flags->game,
                  fmt::format("One of {}, or a script: NAME.lua", fmt::join(games, ", ")))
      ->type_name("GAME")
      ->capture_default_str();
  add_number(command, "--seats", plan.seats, "At each table [2, or as near as the game has]", 1,
             max_seats);
  command
      .add_option("--strategies", plan.strategies,
                  "Each plays every other; the last fills any spare seats [all]")
      ->type_name("NAME,...")
      ->delimiter(',');
  declare_programs(command, plan.programs);
  add_number(
      command, "--games", flags->games,
      fmt::format("Games for each pair, or larger party [{}, or {} with a program or a script]",
                  plan.games, usual_games_with_programs),
      1, 1'000'000'000'000);
  add_number(command, "--seed", plan.seed, "The same seed gives the same games");
  add_number(command, "--threads", plan.threads, "How many cores to use", 1, 1024);
  command.add_option("--options", plan.options, "The game's options, as in `create`")
      ->type_name("JSON")
      ->capture_default_str();
  command.add_option("--properties", flags->properties, "Take SLOP's board and dice from a file")
      ->type_name("FILE");
  command.add_flag("--json", flags->json, "Print the result as JSON");
  command.add_flag("--csv", flags->csv, "Print the ranking as CSV")->excludes("--json");
  command.add_option("--save", plan.save_folder, "Save games here, as logs for `replay`")
      ->type_name("DIR");
  add_parsed(
      command, "--save-games",
      fmt::format("all, numbers, ranges such as 5-8, or losses: each strategy's first {} [losses]",
                  GameSelection::max_losses),
      [&](const std::string& item) { plan.games_to_save.add(item); })
      ->type_name("WHICH,...")
      ->take_all()
      ->delimiter(',');
  set_action(command, [flags, &settings] { return hold_arena(*flags, settings); });
}

}  // namespace

void declare_strategy_commands(CLI::App& program, const ServerSettings& settings) {
  declare_slop(
      *program.add_subcommand("slop", "Play a property file offline and print its transcript"));
  declare_arena(*program.add_subcommand("arena", "Play strategies and programs against each other"),
                settings);
}

}  // namespace dicehall
