#include "tools/arena/scores.hpp"

#include <algorithm>
#include <cmath>

namespace dicehall {

Scores::Scores(const std::vector<std::string>& entrants, const std::vector<Party>& parties) {
  for (const Party& party : parties) meetings_.push_back({party});
  for (const std::string& name : entrants) entrants_.push_back({name});
}

void Scores::add(std::size_t party, const Party& seated, const Bout& bout) {
  Meeting& meeting = meetings_.at(party);
  const Seat first{
      static_cast<std::size_t>(std::ranges::find(seated, meeting.party.front()) - seated.begin())};
  meeting.wins.add(bout.share_of(first) == 1 ? 1 : 0, 1);
  meeting.losses += bout.has_lost(first) ? 1 : 0;
  for (const Seat seat : first_seats(seated.size())) {
    Entrant& entrant = entrants_.at(seated[seat.index]);
    entrant.points.add(bout.share_of(seat), 1);
    if (seat.index < bout.given_away.size()) {
      const auto [chance, decisions] = bout.given_away.at(seat.index);
      entrant.given_away.add(chance, static_cast<double>(decisions));
    }
    if (const auto& scores = bout.outcome.scores; !scores.empty())
      entrant.scores.add(scores.at(seat.index).value_or(0), 1);
    if (bout.fault && bout.has_lost(seat))
      ++entrant.faults.at(static_cast<std::size_t>(bout.fault->kind()));
  }
}

void Scores::end_round() {
  for (Meeting& meeting : meetings_) meeting.wins.end_round();
  for (Entrant& entrant : entrants_) {
    entrant.points.end_round();
    entrant.given_away.end_round();
    if (entrant.scores.weight > 0) entrant.scores.end_round();
  }
}

Scores& Scores::operator+=(const Scores& other) {
  for (std::size_t i = 0; i < meetings_.size(); ++i) {
    meetings_[i].wins.sample += other.meetings_[i].wins.sample;
    meetings_[i].losses += other.meetings_[i].losses;
  }
  for (std::size_t i = 0; i < entrants_.size(); ++i) {
    Entrant& entrant = entrants_[i];
    entrant.points.sample += other.entrants_[i].points.sample;
    entrant.given_away.sample += other.entrants_[i].given_away.sample;
    entrant.scores.sample += other.entrants_[i].scores.sample;
    std::ranges::transform(entrant.faults, other.entrants_[i].faults, entrant.faults.begin(),
                           std::plus());
  }
  return *this;
}

ArenaResults Scores::results() const {
  ArenaResults results{.seats = meetings_.front().party.size()};
  for (const auto& [party, wins, losses] : meetings_) {
    results.games += std::llround(wins.sample.weight());
    if (party.size() != 2) continue;
    results.win_rates.pairs.push_back(
        {entrants_[party[0]].name, entrants_[party[1]].name, std::llround(wins.sample.weight()),
         std::llround(wins.sample.value()), losses, wins.sample.interval_of_share()});
  }
  for (std::size_t i = 0; i < entrants_.size(); ++i) {
    const auto& [name, points, given_away, scores, faults] = entrants_[i];
    // Thirds of a point may add up a little differently on each thread. Alone, only a fault loses.
    const std::pair merit{std::round(1e9 * points.sample.ratio()),
                          results.seats == 1 ? scores.sample.ratio() : 0};
    const double seats =
        std::max(1.0, static_cast<double>(std::ranges::count(meetings_.front().party, i)));
    results.ranking.push_back(
        {name, merit, 1 / seats, points.sample, given_away.sample, scores.sample, faults});
  }
  std::ranges::stable_sort(results.ranking, std::greater(), &Placing::merit);
  return results;
}

}  // namespace dicehall
