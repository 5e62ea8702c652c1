#pragma once

#include <vector>

#include "tools/arena/results.hpp"
#include "tools/arena/umpire.hpp"

namespace dicehall {

/// The entrants who meet at a table, by their places in the list.
using Party = boost::container::static_vector<std::size_t, max_seats>;

/// Adds up an arena's games. They come in rounds, whose games all have the same dice: for each
/// party, one for each way of moving it round the table.
class Scores {
 public:
  Scores(const std::vector<std::string>& entrants, const std::vector<Party>& parties);

  /// `seated` is that party, by seat.
  void add(std::size_t party, const Party& seated, const Bout& bout);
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

  struct Meeting {
    Party party;
    Running wins;
    std::int64_t losses = 0;
  };

  struct Entrant {
    std::string name;
    Running points;
    Running given_away;
    Running scores;
    decltype(Placing::faults) faults{};
  };

  std::vector<Meeting> meetings_;
  std::vector<Entrant> entrants_;
};

}  // namespace dicehall
