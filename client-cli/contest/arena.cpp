#include "client-cli/contest/arena.hpp"

#include <iostream>

#include <unistd.h>

#include "client-cli/contest/arena_report.hpp"
#include "common/files/text_file.hpp"
#include "common/text/text.hpp"
#include "kit/reports/progress_bar.hpp"

namespace dicehall::client {
namespace {

class Arena {
 public:
  Arena(Loop& loop, const Account& account, const ArenaPlan& plan)
      : plan_(plan), session_(loop, account) {
    channel_.on_online([this] {
      if (total_ == 0) begin(game_named(session_.catalog(), plan_.game));
    });
  }

 private:
  void begin(const GameDescription& game) {
    if (game.drop_in || game.min_seats > 2 || game.max_seats < 2)
      throw BadInput("--game: " + game.title + " is not a game for two fixed seats");
    std::vector<std::string> house = plan_.house;
    if (house.empty()) {
      house = {game.strategies.front().strategy};
      if (strongest_strategy(game) != house.front()) house.push_back(strongest_strategy(game));
    }
    for (const std::string& strategy : house)
      report_.rates.pairs.push_back({"your bot", printable(strategy), plan_.games});
    report_.attendance.resize(house.size());
    clock_ = game.strategies.front().strategy;
    total_ = plan_.games * std::ssize(house);
    for (std::size_t table = 0; table < plan_.tables; ++table) start_a_game();
  }

  void start_a_game() {
    if (begun_ == total_) return;
    const std::size_t opponent = begun_ / plan_.games;
    const std::size_t seat = begun_++ % plan_.games % 2;
    tables_.play(Seat{seat}, report_.rates.pairs.at(opponent).opponent,
                 [this, opponent](const Conduct& bot) { count(opponent, bot); });
  }

  void count(std::size_t opponent, const Conduct& bot) {
    bar_.clear();
    if (bot.result == Conduct::Result::absent) {
      std::cerr << overall_.warnings(clock_);
      throw std::runtime_error(
          "the bot did not take its seat; it must be running, and `join` when `invited`");
    }
    WinRate& pair = report_.rates.pairs.at(opponent);
    pair.wins += bot.result == Conduct::Result::won ? 1 : 0;
    pair.losses += bot.result == Conduct::Result::lost ? 1 : 0;
    report_.attendance.at(opponent).add(bot);
    overall_.add(bot);
    if (overall_.games == total_) {
      finish();
      return;
    }
    // A run that the clock plays is slow, so this should not wait for its end.
    if (bot.timeouts != 0 && overall_.games_with_timeouts == 1)
      std::cerr << "Your bot has run out of time in a game, and the clock has played for it.\n";
    bar_.show(static_cast<double>(overall_.games) / static_cast<double>(total_));
    start_a_game();
  }

  void finish() {
    report_.rates.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    const std::string warnings = overall_.warnings(clock_);
    // A file of the results keeps the warning too, and a terminal shows it once.
    const bool is_one_screen = isatty(STDOUT_FILENO) != 0 && isatty(STDERR_FILENO) != 0;
    std::cout << (plan_.json ? report_.json() : report_.text() + (is_one_screen ? "" : warnings))
              << std::flush;
    std::cerr << warnings;
    if (overall_.is_nil())
      throw std::runtime_error("the bot played no game itself, so this measures nothing");
    session_.loop().stop(EXIT_SUCCESS);
  }

  const ArenaPlan& plan_;
  Session session_;
  Channel channel_{session_};
  ArenaTables tables_{session_, plan_};
  ProgressBar bar_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  ArenaReport report_;
  Attendance overall_;
  std::string clock_;  ///< The strategy that plays for a late bot.
  std::int64_t total_ = 0;
  std::int64_t begun_ = 0;
};

}  // namespace

int run_arena(const Account& account, const ArenaPlan& plan) {
  Loop loop;
  Arena arena(loop, account, plan);
  return loop.run();
}

}  // namespace dicehall::client
