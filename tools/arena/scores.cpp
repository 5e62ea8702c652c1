#include "tools/arena/scores.hpp"

#include <algorithm>
#include <cmath>

namespace dicehall {

Scores::Scores(const std::vector<std::string>& entrants, const std::vector<Pairing>& pairings) {
  for (const Pairing& pairing : pairings) duels_.push_back({pairing});
  for (const std::string& name : entrants) entrants_.push_back({name});
}

void Scores::add(std::size_t pairing, Seat first, const Bout& bout) {
  Duel& duel = duels_.at(pairing);
  const std::array seats{first, Seat{1 - first.index}};
  const std::array won{bout.is_won_by(seats[0]), bout.is_won_by(seats[1])};
  duel.wins.add(won[0] ? 1 : 0, 1);
  duel.losses += won[1] ? 1 : 0;
  for (const std::size_t side : {0, 1}) {
    Entrant& entrant = entrants_.at(duel.pairing.at(side));
    entrant.points.add(won.at(side) ? 1 : won.at(1 - side) ? 0 : 0.5, 1);
    const auto [chance, decisions] = bout.result.given_away.at(seats.at(side).index);
    entrant.given_away.add(chance, static_cast<double>(decisions));
    if (bout.fault && !won.at(side))
      ++entrant.faults.at(static_cast<std::size_t>(bout.fault->kind()));
  }
}

void Scores::end_round() {
  for (Duel& duel : duels_) duel.wins.end_round();
  for (Entrant& entrant : entrants_) {
    entrant.points.end_round();
    entrant.given_away.end_round();
  }
}

Scores& Scores::operator+=(const Scores& other) {
  for (std::size_t i = 0; i < duels_.size(); ++i) {
    duels_[i].wins.sample += other.duels_[i].wins.sample;
    duels_[i].losses += other.duels_[i].losses;
  }
  for (std::size_t i = 0; i < entrants_.size(); ++i) {
    Entrant& entrant = entrants_[i];
    entrant.points.sample += other.entrants_[i].points.sample;
    entrant.given_away.sample += other.entrants_[i].given_away.sample;
    std::ranges::transform(entrant.faults, other.entrants_[i].faults, entrant.faults.begin(),
                           std::plus());
  }
  return *this;
}

ArenaResults Scores::results() const {
  ArenaResults results;
  for (const auto& [pairing, wins, losses] : duels_) {
    results.win_rates.pairs.push_back(
        {entrants_[pairing[0]].name, entrants_[pairing[1]].name, std::llround(wins.sample.weight()),
         std::llround(wins.sample.value()), losses, wins.sample.interval_of_share()});
  }
  for (const auto& [name, points, given_away, faults] : entrants_)
    results.ranking.push_back({name, points.sample, given_away.sample, faults});
  std::ranges::stable_sort(results.ranking, std::greater(),
                           [](const Placing& placing) { return placing.points.value(); });
  return results;
}

}  // namespace dicehall
