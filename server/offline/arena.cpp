#include "server/offline/arena.hpp"

#include <algorithm>
#include <future>
#include <random>

#include "common/files/text_file.hpp"
#include "common/proofs/proof.hpp"
#include "protocol/refusal.hpp"
#include "server/games/registry.hpp"
#include "server/games/slop/options.hpp"
#include "server/games/slop/solver.hpp"
#include "server/games/slop/strategy.hpp"

namespace dicehall {
namespace {

using Lineup = std::array<const slop::Strategy*, 2>;

/// The games between two strategies, which threads take in batches, each with a seed of its own.
class Duel {
 public:
  Duel(const ArenaPlan& plan, const slop::Rules& rules, const slop::BestDecisions* best,
       Lineup pair)
      : plan_(plan), rules_(rules), best_(best), pair_(pair) {}

  void work() {
    constexpr std::int64_t batch = 1000;
    for (auto first = next_game_.fetch_add(batch); first < plan_.games;
         first = next_game_.fetch_add(batch)) {
      std::seed_seq seed{plan_.seed, plan_.seed >> 32, first / batch};
      std::mt19937_64 random(seed);
      std::array<std::int64_t, 2> won{};
      for (auto game = first; game < std::min(first + batch, plan_.games); ++game) {
        const std::size_t swapped = plan_.alternate_seats ? game % 2 : 0;
        const auto winner = play({pair_.at(swapped), pair_.at(1 - swapped)}, random);
        if (winner) ++won.at(winner->index ^ swapped);
      }
      wins_ += won[0];
      losses_ += won[1];
    }
  }

  double share_begun() const {
    return std::min(1.0, static_cast<double>(next_game_) / static_cast<double>(plan_.games));
  }

  WinRate result() const {
    return {std::string(pair_[0]->name), std::string(pair_[1]->name), plan_.games, wins_, losses_};
  }

 private:
  std::optional<Seat> play(const Lineup& seats, std::mt19937_64& random) const {
    slop::State state;
    slop::Events events;
    while (state.phase != slop::Phase::over) {
      events.clear();
      if (state.phase == slop::Phase::decide) {
        decide(rules_, state, seats.at(state.turn.index)->decide({rules_, state, best_}), events);
        continue;
      }
      std::vector<int> dice(rules_.dice);
      for (int& die : dice) die = static_cast<int>(random() % die_faces) + 1;
      roll(rules_, state, std::move(dice), events);
    }
    return state.winner;
  }

  const ArenaPlan& plan_;
  const slop::Rules& rules_;
  const slop::BestDecisions* best_;
  Lineup pair_;
  std::atomic<std::int64_t> next_game_ = 0;
  std::atomic<std::int64_t> wins_ = 0;
  std::atomic<std::int64_t> losses_ = 0;
};

std::vector<const slop::Strategy*> find_entrants(const std::vector<std::string>& names) {
  const GameType& type = game_type("slop");
  std::vector<const slop::Strategy*> entrants;
  for (const auto name : names.empty()
                             ? type.strategies
                             : std::vector<std::string_view>(names.begin(), names.end())) {
    require_strategy(type, name, 2, "--strategies");
    entrants.push_back(std::ranges::find(slop::strategies, name, &slop::Strategy::name));
  }
  if (entrants.size() < 2) throw BadInput("--strategies: name two or more; one can be named twice");
  return entrants;
}

}  // namespace

WinRates run_arena(const ArenaPlan& plan, const std::string& options,
                   const std::function<void(double)>& progress) try {
  const slop::Rules rules = slop::read_options(JsonValue::parse(options), 2);
  const auto entrants = find_entrants(plan.strategies);
  const auto solved = std::ranges::any_of(entrants, &slop::Strategy::needs_solution)
                          ? std::make_unique<slop::Solved>(rules)
                          : nullptr;
  const auto start = std::chrono::steady_clock::now();
  const std::size_t duels = entrants.size() * (entrants.size() - 1) / 2;
  WinRates results;
  for (auto one = entrants.begin(); one != entrants.end(); ++one) {
    for (auto other = one + 1; other != entrants.end(); ++other) {
      Duel duel(plan, rules, solved ? &solved->best_decisions() : nullptr, {*one, *other});
      std::vector<std::future<void>> workers(plan.threads);
      for (auto& worker : workers) worker = std::async(std::launch::async, &Duel::work, &duel);
      for (auto& worker : workers) {
        while (worker.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
          progress((static_cast<double>(results.pairs.size()) + duel.share_begun()) /
                   static_cast<double>(duels));
        }
        worker.get();
      }
      results.pairs.push_back(duel.result());
    }
  }
  results.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return results;
} catch (const Refusal& refusal) {
  throw BadInput(refusal.what());
} catch (const JsonError& error) {
  throw BadInput(error.what());
}

}  // namespace dicehall
