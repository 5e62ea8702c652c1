#include <iostream>

#include <fmt/format.h>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"
#include "kit/reports/progress_bar.hpp"
#include "server-cli/commands.hpp"
#include "server/dice/fair_dice.hpp"
#include "tools/dice_test/recorded_rolls.hpp"
#include "tools/replay/replay.hpp"

namespace dicehall {
namespace {

constexpr std::size_t max_input_mebibytes = 2048;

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

void declare_dice_test(CLI::App& command) {
  constexpr std::int64_t default_rolls = 100'000;
  struct Given {
    std::optional<std::int64_t> rolls;
    std::string file;
    std::vector<std::string> columns;
    bool raw = false;
  };
  const auto given = std::make_shared<Given>();
  add_number(command, "--rolls", given->rolls,
             fmt::format("How many times to roll [{}]", default_rolls), 1, 1'000'000'000'000);
  CLI::Option* from = command.add_option(
      "--from", given->file, "Test the rolls recorded here instead; - is standard input");
  from->type_name("FILE")->excludes("--rolls");
  command
      .add_option("--column", given->columns,
                  "The columns of FILE that hold the rolls, by heading or by number from 1")
      ->type_name("NAME,...")
      ->delimiter(',')
      ->needs(from);
  command
      .add_flag("--raw", given->raw,
                "Only print dice, one a line, without end unless --rolls is given")
      ->excludes(from);
  set_action(command, [given, from, default_rolls] {
    if (given->raw) {
      stream_dice(given->rolls);
      return EXIT_SUCCESS;
    }
    const std::int64_t rolls = given->rolls.value_or(default_rolls);
    if (rolls < DiceTest::min_rolls) {
      throw BadInput(fmt::format("--rolls: the test needs at least {}", DiceTest::min_rolls));
    }
    const DiceTest test =
        from->empty() ? test_table_dice(rolls) : test_recorded_rolls(given->file, given->columns);
    const auto report = test.report();
    std::cout << report.text;
    return report.passed ? EXIT_SUCCESS : EXIT_FAILURE;
  });
}

void declare_replay(CLI::App& command) {
  const auto file = std::make_shared<std::string>();
  command.add_option("log", *file, "As served at /v1/tables/<id>/log; - is standard input")
      ->required();
  const auto time = std::make_shared<std::chrono::milliseconds>(std::chrono::seconds(20));
  add_time<std::chrono::seconds>(command, "--seconds", *time,
                                 "Time for the log of a script; 0 is no limit");
  set_action(command, [file, time] {
    replay_log(printable(*file), file_blocks(*file, max_input_mebibytes), Review::decisions,
               std::cout, *time);
    return EXIT_SUCCESS;
  });
}

}  // namespace

void declare_offline_commands(CLI::App& program) {
  declare_dice_test(
      *program.add_subcommand("dice-test", "Test the dice that tables use, or recorded rolls"));
  declare_replay(
      *program.add_subcommand("replay", "Check a table's log against the rules and the proofs"));
}

}  // namespace dicehall
