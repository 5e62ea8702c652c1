#include "tools/transcript/transcript.hpp"

#include <algorithm>
#include <deque>
#include <istream>
#include <ostream>

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"
#include "kit/reports/narration.hpp"
#include "server/dice/practice_dice.hpp"
#include "server/games/registry.hpp"
#include "server/games/slop/options.hpp"
#include "server/games/slop/statistic.hpp"
#include "tools/transcript/auto_players.hpp"
#include "tools/transcript/file_options.hpp"

namespace dicehall {
namespace {

GameSetup setup_of(const GameFile& file, bool classic) {
  const auto overrides =
      JsonValue::parse(classic ? R"({"shield":false,"knockback":false,"toggle":false})" : "{}");
  return {*compiled_game("slop"), JsonValue::parse(options_of(file, overrides)),
          file.is_auto.size()};
}

Practice with_seed(Practice practice) {
  if (!practice.seed) practice.seed = seed_from(random_bytes());
  return practice;
}

class DesktopGame {
 public:
  DesktopGame(const GameFile& file, const GameSetup& setup, const TranscriptOptions& options,
              const Console& console)
      : file_(file),
        autorun_(file.autorun || options.all_auto),
        console_(console),
        rules_(slop::read_options(setup)),
        auto_players_(setup, autorun_ ? std::vector(setup.seats, true) : file.is_auto,
                      options.strategies, options.programs),
        dice_(with_seed(file.practice)),
        statistics_(slop::new_statistics(rules_)) {}

  void play() {
    print_settings();
    while (state_.phase != slop::Phase::over) play_turn();
    if (!state_.winner)
      print("Result: Game over, with no winner after {} turns", state_.turns_played);
    JsonWriter statistics;
    statistics_.write(statistics);
    constexpr std::size_t lines_per_player = 2;  // Scripts count on it.
    console_.transcript << statistics_text(JsonValue::parse(statistics.take()), lines_per_player);
  }

 private:
  void print_settings() {
    const Practice& practice = file_.practice;
    print("Seed = {}", practice.seed ? std::to_string(*practice.seed) : "null");
    print("playerManualMode = {}", std::deque<bool>(file_.is_auto.begin(), file_.is_auto.end()));
    print("numberOfDice = {}", file_.dice);
    print("autorun = {}", autorun_);
    if (practice.scripts.empty()) {
      print(
          "All players need to be set a die value for the full testing mode to run. "
          "Switching off the full testing mode\ndieValues = null");
    } else {
      print("dieValues = {}", practice.scripts);
    }
  }

  void play_turn() {
    const Seat seat = state_.turn;
    const bool manual = !auto_players_.has(seat);
    slop::Events events;
    slop::roll(rules_, state_, manual ? ask_for_dice() : dice_.roll(seat, rules_.dice), events);
    slop::observe(events, statistics_);
    auto_players_.observe(events, state_);
    for (const slop::Event& event : events) print_event(event);
    if (state_.winner) {
      std::vector<int> positions;
      for (const Seat each : first_seats(rules_.seats))
        positions.push_back(state_.position(each).number);
      print("Status: Click the hand!\nResult: Game over");
      print("DO NOT CHANGE THIS LINE---WINNING INFORMATION: {}-{}",
            state_.turns_played % rules_.seats, fmt::join(positions, ","));
      return;
    }
    print("Status: Done. Click the hand!");
    print("Result: Player {} - pos: {}", seat.index + 1, state_.position(seat).number);
    if (state_.phase != slop::Phase::decide) return;
    events.clear();
    slop::decide(rules_, state_, manual ? ask_for_decision() : auto_players_.decide(state_),
                 events);
    slop::observe(events, statistics_);
    auto_players_.observe(events, state_);
  }

  void print_event(const slop::Event& event) {
    if (const auto* rolled = std::get_if<slop::Rolled>(&event)) {
      for (int die = 0; die < rules_.dice; ++die) print("Status: Rolling...");
      print("Status: Moving...\nPips: {}\n# Rolls: {}", rolled->total, state_.turns_played);
    } else if (const auto* traversed = std::get_if<slop::Traversed>(&event)) {
      print("Status: {}...",
            traversed->path.symbol == slop::Symbol::snake ? "Digesting" : "Climbing");
    }
  }

  std::vector<int> ask_for_dice() {
    std::vector<int> faces;
    while (const std::size_t left = rules_.dice - faces.size()) {
      const std::string answer =
          ask(fmt::format("Enter to roll, or pick {} from 1 to 6",
                          left == 1 ? "a value" : fmt::format("{} values", left)));
      std::vector<int> more;
      if (answer.empty() || answer == "r" || answer == "roll") {
        more = dice_.roll(state_.turn, left);
      } else {
        for (const auto word : split(answer, " ,")) {
          more.push_back(word.size() == 1 && word >= "1" && word <= "6" ? word[0] - '0' : 0);
        }
      }
      if (more.size() > left || std::ranges::count(more, 0) != 0) {
        console_.prompts << in_quotes(answer) << " is not a choice here.\n";
      } else {
        faces.insert(faces.end(), more.begin(), more.end());
      }
    }
    return faces;
  }

  slop::Decision ask_for_decision() {
    while (true) {
      const std::string answer = ask(fmt::format("the paths are {}; toggle them? [y/N]",
                                                 state_.reversed ? "reversed" : "normal"));
      for (const auto* yes : {"y", "yes", "t", "toggle"}) {
        if (answer == yes) return slop::Decision::toggle;
      }
      for (const auto* no : {"", "n", "no", "k", "keep"}) {
        if (answer == no) return slop::Decision::keep;
      }
      console_.prompts << in_quotes(answer) << " is not a choice here.\n";
    }
  }

  std::string ask(const std::string& question) {
    console_.transcript.flush();
    console_.prompts << fmt::format("Player {}, on square {}: {}: ", state_.turn.index + 1,
                                    state_.position(state_.turn).number, question);
    std::string line;
    if (!std::getline(console_.answers, line)) {
      console_.prompts << '\n';
      throw BadInput(
          fmt::format("the input ended while player {} was to play; use --auto to let "
                      "every player play by itself",
                      state_.turn.index + 1));
    }
    return ascii_lowercase(boost::trim_copy(line));
  }

  template <class... Values>
  void print(fmt::format_string<Values...> format, Values&&... values) {
    console_.transcript << fmt::format(format, std::forward<Values>(values)...) << '\n';
  }

  const GameFile& file_;
  bool autorun_;
  Console console_;
  slop::Rules rules_;
  slop::AutoPlayers auto_players_;
  slop::State state_;
  PracticeDice dice_;
  Statistics statistics_;
};

}  // namespace

void play_transcript(const GameFile& file, const TranscriptOptions& options,
                     const Console& console) {
  DesktopGame(file, setup_of(file, options.classic), options, console).play();
}

}  // namespace dicehall
