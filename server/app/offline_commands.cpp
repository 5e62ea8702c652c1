#include <iostream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/files/text_file.hpp"
#include "common/reports/progress_bar.hpp"
#include "common/text/text.hpp"
#include "server/app/commands.hpp"
#include "server/dice/fair_dice.hpp"
#include "server/games/registry.hpp"
#include "server/games/slop/transcript/transcript.hpp"
#include "server/offline/arena.hpp"
#include "server/offline/recorded_rolls.hpp"
#include "server/offline/replay.hpp"

namespace dicehall {
namespace {

constexpr std::size_t max_input_mebibytes = 2048;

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
  command.action([given] {
    if (given->file.empty()) std::cout << printable(given->file = current_test()) << '\n';
    play_transcript(GameFile::load(given->file), given->options, {std::cin, std::cout, std::cerr});
    return EXIT_SUCCESS;
  });
}

/// Made just as a two-seat table makes them.
std::unique_ptr<Dice> new_table_dice() {
  return std::make_unique<FairDice>(random_bytes(), 2);
}

void stream_dice(std::optional<std::int64_t> rolls) {
  const auto dice = new_table_dice();
  for (std::int64_t done = 0; done != rolls && std::cout; ++done) {
    std::cout << dice->roll({}, 1).front() << '\n';
  }
}

DiceTest test_table_dice(std::int64_t rolls) {
  const ProgressBar bar;
  DiceTest test = test_dice(new_table_dice, rolls, [&](std::int64_t done) {
    bar.show(static_cast<double>(done) / static_cast<double>(rolls));
  });
  bar.clear();
  return test;
}

DiceTest test_recorded_rolls(const std::string& file, const std::vector<std::string>& columns) {
  const auto rolls =
      read_recorded_rolls(printable(file), file_blocks(file, max_input_mebibytes), columns);
  std::cerr << rolls.remark;
  return rolls.test;
}

void declare_dice_test(const Command& command) {
  constexpr std::int64_t default_rolls = 100'000;
  struct Given {
    std::optional<std::int64_t> rolls;
    std::string file;
    std::vector<std::string> columns;
    bool raw = false;
  };
  const auto given = std::make_shared<Given>();
  command.number("--rolls", given->rolls, fmt::format("How many times to roll [{}]", default_rolls),
                 1, 1'000'000'000'000);
  command.text("--from", "FILE", given->file,
               "Test the rolls recorded here instead; - is standard input");
  command.list("--column", "NAME,...", given->columns,
               "The columns of FILE that hold the rolls, by heading or by number from 1");
  command.flag("--raw", given->raw,
               "Only print dice, one a line, without end unless --rolls is given");
  command.action([given, default_rolls] {
    if (!given->file.empty() && (given->raw || given->rolls)) {
      throw BadInput("--from cannot be given with --raw or --rolls");
    }
    if (given->file.empty() && !given->columns.empty()) throw BadInput("--column needs --from");
    if (given->raw) {
      stream_dice(given->rolls);
      return EXIT_SUCCESS;
    }
    const std::int64_t rolls = given->rolls.value_or(default_rolls);
    if (rolls < DiceTest::min_rolls) {
      throw BadInput(fmt::format("--rolls: the test needs at least {}", DiceTest::min_rolls));
    }
    const DiceTest test = given->file.empty() ? test_table_dice(rolls)
                                              : test_recorded_rolls(given->file, given->columns);
    const auto report = test.report();
    std::cout << report.text;
    return report.passed ? EXIT_SUCCESS : EXIT_FAILURE;
  });
}

void declare_replay(const Command& command) {
  const auto file = std::make_shared<std::string>();
  command.text("log", "LOG", *file, "As served at /v1/tables/<id>/log; - is standard input");
  command.action([file] {
    replay_log(printable(*file), file_blocks(*file, max_input_mebibytes), std::cout);
    return EXIT_SUCCESS;
  });
}

void declare_arena(const Command& command) {
  struct Given {
    ArenaPlan plan;
    std::string options = "{}";
    bool json = false;
  };
  const auto given = std::make_shared<Given>();
  ArenaPlan& plan = given->plan;
  std::vector<std::string> games;
  std::string strategies;
  for (const GameType& game : game_types()) {
    if (game.drop_in) continue;
    games.push_back(game.name);
    strategies += fmt::format("\nStrategies of {}:\n", game.name);
    for (const auto& strategy : game.strategies)
      strategies += fmt::format("  {:<10} {}\n", strategy.name, strategy.description);
  }
  command.examples("  dicehall-server arena --strategies simple,perfect\n" + strategies);
  command.text("--game", "GAME", plan.game,
               fmt::format("One of {} [{}]", fmt::join(games, ", "), plan.game));
  command.list("--strategies", "NAME,...", plan.strategies, "Each plays every other [all]");
  command.number("--games", plan.games, "Games for each pair", 1);
  command.number("--seed", plan.seed, "The same seed gives the same games");
  command.number("--threads", plan.threads, "How many cores to use", 1, 1024);
  command.text("--options", "JSON", given->options, "The game's options, as in `create`");
  command.flag("--json", given->json, "Print the result as JSON");
  command.action([given] {
    const ProgressBar bar;
    const auto results =
        run_arena(given->plan, given->options, [&](double share) { bar.show(share); });
    bar.clear();
    std::cout << (given->json ? win_rates_json(results) : win_rates_table(results));
    return EXIT_SUCCESS;
  });
}

}  // namespace

void declare_offline_commands(const Command& program) {
  declare_slop(program.subcommand("slop", "Play a property file offline and print its transcript"));
  declare_dice_test(
      program.subcommand("dice-test", "Test the dice that tables use, or recorded rolls"));
  declare_arena(program.subcommand("arena", "Play a game's strategies against each other"));
  declare_replay(
      program.subcommand("replay", "Check a table's log against the rules and the proofs"));
}

}  // namespace dicehall
