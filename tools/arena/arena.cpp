#include "tools/arena/arena.hpp"

#include <future>
#include <random>
#include <set>

#include <fmt/ranges.h>

#include "common/files/text_file.hpp"
#include "server/dice/practice_dice.hpp"
#include "server/games/registry.hpp"
#include "tools/arena/scores.hpp"

namespace dicehall {
namespace {

std::vector<std::string> find_entrants(const GameType& type, std::size_t seats,
                                       const ArenaPlan& plan) {
  plan.programs.check_against(type);
  std::vector<std::string> names = plan.strategies;
  if (names.empty()) {
    for (const auto& [name, command] : plan.programs.commands) names.push_back(name);
    for (const auto& strategy : type.strategies) {
      if (static_cast<std::size_t>(strategy.seats.value_or(seats)) == seats)
        names.push_back(strategy.strategy);
    }
  }
  for (const std::string& name : names) {
    if (!plan.programs.commands.contains(name)) require_strategy(type, name, seats, "--strategies");
  }
  if (names.size() < 2 && seats > 1)
    throw BadInput("--strategies: name two or more; one can be named twice");
  return names;
}

/// Every choice of entrants for a table. If there are too few, the last takes the seats left over.
std::vector<Party> parties_of(std::size_t entrants, std::size_t seats) {
  constexpr std::size_t most = 10'000;
  std::vector<char> is_in(entrants);
  std::fill_n(is_in.begin(), std::min(entrants, seats), 1);
  std::vector<Party> parties;
  do {
    Party& party = parties.emplace_back();
    for (std::size_t one = 0; one < entrants; ++one) {
      if (is_in[one] != 0) party.push_back(one);
    }
    party.resize(seats, entrants - 1);
    if (parties.size() > most)
      throw BadInput(fmt::format("--strategies: so many can fill a table in over {} ways", most));
  } while (std::ranges::prev_permutation(is_in).found);
  return parties;
}

Terms terms_of(const GameType& type, const ArenaPlan& plan) {
  const std::size_t seats =
      plan.seats.value_or(std::clamp<std::size_t>(2, type.min_seats, type.max_seats));
  if (seats < type.min_seats || seats > type.max_seats) {
    throw BadInput(
        fmt::format("--seats: {} is for {} to {}", type.name, type.min_seats, type.max_seats));
  }
  Terms terms{type, JsonValue::parse(plan.options), seats, nullptr, !plan.save_folder.empty()};
  const auto game = type.create(terms.options, seats);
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
      : plan_(plan),
        terms_(terms_of(type, plan)),
        entrants_(find_entrants(type, terms_.seats, plan)) {
    if (terms_.keeps_moves) saved_.emplace(terms_, plan.save_folder, plan.games_to_save);
  }

  ArenaResults play_all(const ArenaNews& news) {
    const auto start = std::chrono::steady_clock::now();
    std::vector<std::future<Scores>> workers(std::min<std::int64_t>(plan_.threads, count_));
    for (auto& worker : workers) worker = std::async(std::launch::async, &Rounds::work, this);
    Scores scores(entrants_, parties_);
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
    Scores scores(entrants_, parties_);
    for (std::int64_t round = next_++; round < count_; round = next_++) {
      for (std::size_t party = 0; party < parties_.size(); ++party) {
        Party seated = parties_[party];
        // It can matter whom one follows.
        if (seats_ > 2)
          std::ranges::shuffle(seated, std::minstd_rand(dice_seed(~plan_.seed, round)));
        for (auto game = seats_ * round; game < std::min(seats_ * (round + 1), plan_.games);
             ++game) {
          scores.add(party, seated, play(umpire, party, seated, game + 1));
          std::ranges::rotate(seated, seated.end() - 1);
        }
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

  decltype(Bout::lineup) names_of(const Party& party) const {
    decltype(Bout::lineup) names;
    for (const std::size_t entrant : party) names.emplace_back(entrants_[entrant]);
    return names;
  }

  Bout play(Umpire& umpire, std::size_t party, const Party& seated, std::int64_t number) {
    Bout bout{names_of(seated), plan_.games * static_cast<std::int64_t>(party) + number,
              dice_seed(plan_.seed, (number - 1) / seats_)};
    // With the same dice twice, a program could remember what is under the other's cup. Nor must
    // the seed in one game's log lead to the next.
    if (terms_.type.cups) {
      bout.dice_seed = seed_from(
          sha256(fmt::format("{} {} {}", plan_.seed, fmt::join(parties_[party], " "), number)));
    }
    umpire.play(bout);
    if (bout.fault) note_fault(bout, number);
    if (saved_)
      saved_->offer(fmt::format("{}", fmt::join(names_of(parties_[party]), "-")), number, bout);
    return bout;
  }

  void note_fault(const Bout& bout, std::int64_t number) {
    const std::string_view loser = bout.losers().at(0);
    const std::scoped_lock lock(mutex_);
    if (!at_fault_.insert(loser).second) return;
    std::vector<std::string_view> others;
    for (const Seat seat : bout.outcome.winners) others.push_back(bout.lineup[seat.index]);
    untold_faults_ +=
        fmt::format("{} lost game {}{}{}: {}\n", loser, number, others.empty() ? "" : " against ",
                    fmt::join(others, ", "), bout.fault->what());
  }

  void tell(const ArenaNews& news) {
    const std::scoped_lock lock(mutex_);
    if (!untold_faults_.empty()) news.first_fault(std::exchange(untold_faults_, {}));
    news.progress(std::min(1.0, static_cast<double>(next_) / static_cast<double>(count_)));
  }

  const ArenaPlan& plan_;
  Terms terms_;
  std::vector<std::string> entrants_;
  std::vector<Party> parties_ = parties_of(entrants_.size(), terms_.seats);
  std::optional<SavedGames> saved_;
  std::int64_t seats_ = static_cast<std::int64_t>(terms_.seats);
  std::int64_t count_ = (plan_.games + seats_ - 1) / seats_;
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
