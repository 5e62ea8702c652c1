#include <iostream>

#include "client-cli/contest/contests.hpp"
#include "common/reports/progress_bar.hpp"
#include "common/reports/win_rates.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

class Arena {
 public:
  Arena(Loop& loop, const Account& account, const ArenaPlan& plan)
      : loop_(loop),
        plan_(plan),
        referee_(loop, account, plan.terms, [](const JsonValue& /*message*/) {}) {
    referee_.when_ready([this](const GameDescription& game) { begin(game); });
  }

 private:
  void begin(const GameDescription& game) {
    std::vector<std::string> house = plan_.house;
    if (house.empty()) {
      house = {game.strategies.front().name};
      if (strongest_strategy(game) != house.front()) house.push_back(strongest_strategy(game));
    }
    for (const std::string& strategy : house)
      results_.pairs.push_back({"your bot", printable(strategy), plan_.games});
    total_ = plan_.games * std::ssize(results_.pairs);
    for (std::size_t table = 0; table < plan_.tables; ++table) start_a_game();
  }

  void start_a_game() {
    if (begun_ == total_) return;
    WinRate& pair = results_.pairs.at(begun_ / plan_.games);
    const std::size_t seat = begun_++ % plan_.games % 2;
    std::array<Referee::Side, 2> sides;
    sides.at(seat) = {plan_.player};
    sides.at(1 - seat) = {pair.opponent, true};
    referee_.play(sides, [this, &pair, seat](const Referee::Verdicts& verdicts) {
      count(pair, verdicts.at(seat));
    });
  }

  void count(WinRate& pair, Referee::Verdict verdict) {
    if (verdict == Referee::Verdict::absent) {
      bar_.clear();
      throw std::runtime_error(
          "the bot did not take its seat; it must be running, and `join` when `invited`");
    }
    pair.wins += verdict == Referee::Verdict::won ? 1 : 0;
    pair.losses += verdict == Referee::Verdict::lost ? 1 : 0;
    bar_.show(static_cast<double>(++finished_) / static_cast<double>(total_));
    start_a_game();
    if (finished_ < total_) return;
    bar_.clear();
    results_.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    std::cout << (plan_.json ? win_rates_json(results_) : win_rates_table(results_));
    loop_.stop(EXIT_SUCCESS);
  }

  Loop& loop_;
  const ArenaPlan& plan_;
  Referee referee_;
  ProgressBar bar_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  WinRates results_;
  std::int64_t total_ = 0;
  std::int64_t begun_ = 0;
  std::int64_t finished_ = 0;
};

}  // namespace

int run_arena(const Account& account, const ArenaPlan& plan) {
  Loop loop;
  Arena arena(loop, account, plan);
  return loop.run();
}

}  // namespace dicehall::client
