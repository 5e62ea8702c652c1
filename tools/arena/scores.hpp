#pragma once

#include <vector>

#include "tools/arena/results.hpp"
#include "tools/arena/umpire.hpp"

namespace dicehall {

/// Two entrants, by their places in the list.
using Pairing = std::array<std::size_t, 2>;

/// Adds up an arena's games. They come in rounds, whose games all have the same dice: two for each
/// pairing, with the seats swapped.
class Scores {
 public:
  Scores(const std::vector<std::string>& entrants, const std::vector<Pairing>& pairings);

  /// `first` is the seat of the pairing's first entrant.
  void add(std::size_t pairing, Seat first, const Bout& bout);
  void end_round();
  Scores& operator+=(const Scores& other);

  ArenaResults results() const;

 private:
  /// A Sample, and the unit that this round is adding to it.
  struct Running {
    Sample sample;
    double value = 0;
    double weight = 0;

    void add(double more_value, double more_weight) {
      value += more_value;
      weight += more_weight;
    }
    void end_round() { sample.add(std::exchange(value, 0), std::exchange(weight, 0)); }
  };

  struct Duel {
    Pairing pairing{};
    Running wins;
    std::int64_t losses = 0;
  };

  struct Entrant {
    std::string name;
    Running points;
    Running given_away;
    decltype(Placing::faults) faults{};
  };

  std::vector<Duel> duels_;
  std::vector<Entrant> entrants_;
};

}  // namespace dicehall
