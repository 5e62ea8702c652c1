// The two commands that play strategies and programs, with no server.

#include <iostream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"
#include "kit/reports/progress_bar.hpp"
#include "server-cli/commands.hpp"
#include "server/games/registry.hpp"
#include "tools/arena/arena.hpp"
#include "tools/transcript/file_options.hpp"
#include "tools/transcript/transcript.hpp"

namespace dicehall {
namespace {

void declare_programs(const Command& command, NamedPrograms& programs) {
  command.repeated("--program", "NAME=COMMAND",
                   "Make NAME a strategy: a program that reads a line and answers with one",
                   [&](const std::string& definition) { programs.add(definition); });
  command.time<std::chrono::seconds>("--answer-seconds", programs.answer_time,
                                     "Time for a program's answer; 0 is no limit");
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

void declare_slop(const Command& command) {
  struct Given {
    std::string file;
    TranscriptOptions options;
  };
  const auto given = std::make_shared<Given>();
  command.text("file", "", given->file,
               "A .properties file; else properties/testsuite.properties names one");
  command.flag("--auto", given->options.all_auto, "Every player plays by itself");
  command.flag("--classic", given->options.classic, "No shield, knockback or toggle");
  command.list("--strategies", "NAME,...", given->options.strategies,
               "One for all the auto players, or one for each [the only program, or simple]");
  declare_programs(command, given->options.programs);
  command.action([given] {
    if (given->file.empty()) std::cout << printable(given->file = current_test()) << '\n';
    play_transcript(load_and_warn(given->file), given->options, {std::cin, std::cout, std::cerr});
    return EXIT_SUCCESS;
  });
}

struct ArenaFlags {
  ArenaPlan plan;
  std::optional<std::int64_t> games;
  std::string properties;
  bool json = false;
  bool csv = false;
};

constexpr std::int64_t usual_games_with_programs = 2000;

ArenaPlan plan_from(const ArenaFlags& flags) try {
  ArenaPlan plan = flags.plan;
  if (flags.json && flags.csv) throw BadInput("--json and --csv cannot both be given");
  if (plan.save_folder.empty() && !plan.games_to_save.is_empty())
    throw BadInput("--save-games needs --save");
  if (!plan.programs.commands.empty()) plan.games = usual_games_with_programs;
  plan.games = flags.games.value_or(plan.games);
  const JsonValue options = JsonValue::parse(plan.options);
  if (!options.is_object()) throw BadInput(R"(--options must be an object, such as {"dice":2})");
  if (flags.properties.empty()) return plan;

  if (plan.game != "slop") throw BadInput("--properties is for slop");
  const GameFile file = load_and_warn(flags.properties);
  if (file.is_auto.size() != 2 || file.practice.seed || !file.practice.scripts.empty())
    std::cerr << "note: the arena takes the file's board and dice.count. It has two seats, and "
                 "dice by --seed.\n";
  plan.options = options_of(file, options);
  return plan;
} catch (const JsonError& error) {
  throw BadInput(fmt::format("--options: {}", error.what()));
}

int hold_arena(const ArenaFlags& flags) {
  const ArenaPlan plan = plan_from(flags);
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
    throw std::runtime_error(fmt::format("the result means nothing, since {} never made a move",
                                         fmt::join(results.never_answered, " and ")));
  }
  return EXIT_SUCCESS;
}

void declare_arena(const Command& command) {
  const auto flags = std::make_shared<ArenaFlags>();
  ArenaPlan& plan = flags->plan;
  std::vector<std::string> games;
  std::string strategies;
  for (const GameType& game : game_types()) {
    games.push_back(game.name);
    strategies += fmt::format("\nStrategies of {}:\n", game.name);
    for (const auto& strategy : game.strategies)
      strategies += fmt::format("  {:<10} {}\n", strategy.strategy, strategy.description);
  }
  command.examples(
      "  dicehall-server arena --strategies simple,perfect\n"
      "  dicehall-server arena --program mine='python3 mine.py' --strategies mine,perfect\n" +
      strategies);
  command.text("--game", "GAME", plan.game,
               fmt::format("One of {} [{}]", fmt::join(games, ", "), plan.game));
  command.list("--strategies", "NAME,...", plan.strategies, "Each plays every other [all]");
  declare_programs(command, plan.programs);
  command.number("--games", flags->games,
                 fmt::format("Games for each pair [{}, or {} with a program]", plan.games,
                             usual_games_with_programs),
                 1, 1'000'000'000'000);
  command.number("--seed", plan.seed, "The same seed gives the same games");
  command.number("--threads", plan.threads, "How many cores to use", 1, 1024);
  command.text("--options", "JSON", plan.options, "The game's options, as in `create`");
  command.text("--properties", "FILE", flags->properties, "Take SLOP's board and dice from a file");
  command.flag("--json", flags->json, "Print the result as JSON");
  command.flag("--csv", flags->csv, "Print the ranking as CSV");
  command.text("--save", "DIR", plan.save_folder, "Save games here, as logs for `replay`");
  command.list(
      "--save-games", "WHICH,...",
      fmt::format("all, numbers, ranges such as 5-8, or losses: each strategy's first {} [losses]",
                  GameSelection::max_losses),
      [&](const std::string& item) { plan.games_to_save.add(item); });
  command.action([flags] { return hold_arena(*flags); });
}

}  // namespace

void declare_strategy_commands(const Command& program) {
  declare_slop(program.subcommand("slop", "Play a property file offline and print its transcript"));
  declare_arena(program.subcommand("arena", "Play strategies and programs against each other"));
}

}  // namespace dicehall
