#include "server/offline/arena.hpp"

#include <algorithm>
#include <future>
#include <random>

#include "common/files/text_file.hpp"
#include "common/proofs/proof.hpp"
#include "server/games/registry.hpp"

namespace dicehall {
namespace {

using Lineup = std::array<std::string_view, 2>;

class SeededDice final : public Dice {
 public:
  explicit SeededDice(std::seed_seq& seed) : random_(seed) {}

  std::vector<int> roll(Seat /*thrower*/, std::size_t count) override {
    std::vector<int> faces(count);
    for (int& face : faces) face = static_cast<int>(random_() % die_faces) + 1;
    return faces;
  }

 private:
  std::mt19937_64 random_;
};

struct Terms {
  std::unique_ptr<const Game> game;
  std::shared_ptr<const Policy> policy;
};

/// The games between two strategies, which threads take in batches, each with a seed of its own.
class Duel {
 public:
  Duel(const ArenaPlan& plan, const Terms& terms, Lineup pair)
      : plan_(plan), terms_(terms), pair_(pair) {}

  void work() {
    constexpr std::int64_t batch = 1000;
    for (auto first = next_game_.fetch_add(batch); first < plan_.games;
         first = next_game_.fetch_add(batch)) {
      std::seed_seq seed{plan_.seed, plan_.seed >> 32, first / batch};
      SeededDice dice(seed);
      std::array<std::int64_t, 2> won{};
      for (auto number = first; number < std::min(first + batch, plan_.games); ++number) {
        const std::size_t swapped = plan_.alternate_seats ? number % 2 : 0;
        const Lineup seats{pair_.at(swapped), pair_.at(1 - swapped)};
        const auto winners = terms_.game->play_out(seats, terms_.policy.get(), dice);
        if (winners.size() == 1) ++won.at(winners.front().index ^ swapped);
      }
      wins_ += won[0];
      losses_ += won[1];
    }
  }

  double share_begun() const {
    return std::min(1.0, static_cast<double>(next_game_) / static_cast<double>(plan_.games));
  }

  WinRate result() const {
    return {std::string(pair_[0]), std::string(pair_[1]), plan_.games, wins_, losses_};
  }

 private:
  const ArenaPlan& plan_;
  const Terms& terms_;
  Lineup pair_;
  std::atomic<std::int64_t> next_game_ = 0;
  std::atomic<std::int64_t> wins_ = 0;
  std::atomic<std::int64_t> losses_ = 0;
};

std::vector<std::string> find_entrants(const GameType& type, std::vector<std::string> names) {
  if (names.empty()) {
    for (const auto& strategy : type.strategies) {
      if (strategy.seats.value_or(2) == 2) names.push_back(strategy.name);
    }
  }
  for (const std::string& name : names) require_strategy(type, name, 2, "--strategies");
  if (names.size() < 2) throw BadInput("--strategies: name two or more; one can be named twice");
  return names;
}

}  // namespace

WinRates run_arena(const ArenaPlan& plan, const std::string& options,
                   const std::function<void(double)>& progress) try {
  const GameType& type = game_type(plan.game);
  if (type.drop_in || type.min_seats > 2 || type.max_seats < 2)
    throw BadInput("--game: the arena needs a game for two fixed seats, and " + type.name +
                   " is not");
  Terms terms{type.create(JsonValue::parse(options), 2)};
  const auto entrants = find_entrants(type, plan.strategies);
  if (std::ranges::any_of(entrants, [&](auto& name) { return type.strategy(name)->is_solved; }))
    terms.policy = terms.game->puzzle().solve(false)->policy();
  const auto start = std::chrono::steady_clock::now();
  const std::size_t duels = entrants.size() * (entrants.size() - 1) / 2;
  WinRates results;
  for (auto one = entrants.begin(); one != entrants.end(); ++one) {
    for (auto other = one + 1; other != entrants.end(); ++other) {
      Duel duel(plan, terms, {*one, *other});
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
