#include "tools/arena/arena.hpp"

#include <future>
#include <set>

#include <fmt/format.h>

#include "common/files/text_file.hpp"
#include "server/dice/practice_dice.hpp"
#include "server/games/registry.hpp"
#include "tools/arena/scores.hpp"

namespace dicehall {
namespace {

std::vector<std::string> find_entrants(const GameType& type, const ArenaPlan& plan) {
  plan.programs.check_against(type);
  std::vector<std::string> names = plan.strategies;
  if (names.empty()) {
    for (const auto& [name, command] : plan.programs.commands) names.push_back(name);
    for (const auto& strategy : type.strategies) {
      if (strategy.seats.value_or(2) == 2) names.push_back(strategy.strategy);
    }
  }
  for (const std::string& name : names) {
    if (!plan.programs.commands.contains(name)) require_strategy(type, name, 2, "--strategies");
  }
  if (names.size() < 2) throw BadInput("--strategies: name two or more; one can be named twice");
  return names;
}

Terms terms_of(const GameType& type, const ArenaPlan& plan) {
  if (type.min_seats > 2 || type.max_seats < 2)
    throw BadInput("--game: the arena needs a game for two seats, and " + type.name + " is not");
  Terms terms{type, JsonValue::parse(plan.options), nullptr, !plan.save_folder.empty()};
  const auto game = type.create(terms.options, 2);
  if (const auto option = game->missing_for_an_end())
    throw BadInput(fmt::format("--options: {} never ends without `{}`", type.name, *option));
  if (game->is_solvable()) terms.solution = game->puzzle().solve(false);
  return terms;
}

/// SplitMix64's mixing, since Java's generator gives like dice for like seeds.
std::int64_t dice_seed(std::int64_t seed, std::int64_t round) {
  const auto mix = [](std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31U);
  };
  return static_cast<std::int64_t>(mix(mix(seed) + round * 0x9E3779B97F4A7C15) >> 16U);
}

/// The rounds of an arena, which threads take one at a time.
class Rounds {
 public:
  Rounds(const ArenaPlan& plan, const GameType& type)
      : plan_(plan), terms_(terms_of(type, plan)), entrants_(find_entrants(type, plan)) {
    for (std::size_t one = 0; one < entrants_.size(); ++one) {
      for (std::size_t other = one + 1; other < entrants_.size(); ++other)
        pairings_.push_back({one, other});
    }
    if (terms_.keeps_moves) saved_.emplace(terms_, plan.save_folder, plan.games_to_save);
  }

  ArenaResults play_all(const ArenaNews& news) {
    const auto start = std::chrono::steady_clock::now();
    std::vector<std::future<Scores>> workers(std::min<std::int64_t>(plan_.threads, count_));
    for (auto& worker : workers) worker = std::async(std::launch::async, &Rounds::work, this);
    Scores scores(entrants_, pairings_);
    for (auto& worker : workers) {
      while (worker.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready)
        tell(news);
      scores += worker.get();
    }
    tell(news);
    ArenaResults results = scores.results();
    results.win_rates.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    for (const std::string_view name : at_fault_) {
      if (!answering_.contains(name)) results.never_answered.emplace_back(name);
    }
    if (saved_) results.saved = saved_->finish();
    return results;
  }

 private:
  Scores work() try {
    Umpire umpire(terms_, plan_.programs);
    Scores scores(entrants_, pairings_);
    for (std::int64_t round = next_++; round < count_; round = next_++) {
      for (std::size_t pairing = 0; pairing < pairings_.size(); ++pairing) {
        for (const Seat first : first_seats(2 * round + 1 < plan_.games ? 2 : 1))
          scores.add(pairing, first, play(umpire, round, pairings_[pairing], first));
      }
      scores.end_round();
    }
    const std::scoped_lock lock(mutex_);
    for (const auto& [name, program] : umpire.programs()) {
      if (program.has_answered()) answering_.insert(name);
    }
    return scores;
  } catch (...) {
    next_ = count_;
    throw;
  }

  Bout play(Umpire& umpire, std::int64_t round, const Pairing& pairing, Seat first) {
    const std::int64_t number = 2 * round + static_cast<std::int64_t>(first.index) + 1;
    // With the same dice twice, a program could remember what is under the other's cup. Nor must
    // the seed in one game's log lead to the next.
    const std::int64_t seed = terms_.type.cups
                                  ? seed_from(sha256(fmt::format("{} {} {} {}", plan_.seed,
                                                                 pairing[0], pairing[1], number)))
                                  : dice_seed(plan_.seed, round);
    Bout bout = umpire.play(
        {entrants_[pairing.at(first.index)], entrants_[pairing.at(1 - first.index)]}, seed);
    if (bout.fault) note_fault(bout, number);
    if (saved_) saved_->offer(entrants_[pairing[0]] + "-" + entrants_[pairing[1]], number, bout);
    return bout;
  }

  void note_fault(const Bout& bout, std::int64_t number) {
    const std::size_t winner = bout.result.winners.at(0).index;
    const std::string_view loser = bout.lineup.at(1 - winner);
    const std::scoped_lock lock(mutex_);
    if (!at_fault_.insert(loser).second) return;
    untold_faults_ += fmt::format("{} lost game {} against {}: {}\n", loser, number,
                                  bout.lineup.at(winner), bout.fault->what());
  }

  void tell(const ArenaNews& news) {
    const std::scoped_lock lock(mutex_);
    if (!untold_faults_.empty()) news.first_fault(std::exchange(untold_faults_, {}));
    news.progress(std::min(1.0, static_cast<double>(next_) / static_cast<double>(count_)));
  }

  const ArenaPlan& plan_;
  Terms terms_;
  std::vector<std::string> entrants_;
  std::vector<Pairing> pairings_;
  std::optional<SavedGames> saved_;
  std::int64_t count_ = (plan_.games + 1) / 2;
  std::atomic<std::int64_t> next_ = 0;

  std::mutex mutex_;  ///< For those below.
  std::set<std::string, std::less<>> answering_;
  std::set<std::string_view> at_fault_;
  std::string untold_faults_;
};

}  // namespace

ArenaResults run_arena(const ArenaPlan& plan, const ArenaNews& news) try {
  return Rounds(plan, *plan.game).play_all(news);
} catch (const Refusal& refusal) {
  throw BadInput(refusal.what());
} catch (const JsonError& error) {
  throw BadInput(error.what());
}

}  // namespace dicehall
