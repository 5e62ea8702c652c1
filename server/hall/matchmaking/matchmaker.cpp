#include "server/hall/matchmaking/matchmaker.hpp"

#include <cmath>

namespace dicehall {
namespace {

using Seeker = Matchmaker::Seeker;

/// How far apart two ratings may be, once the one who came first has waited so long.
double tolerance(Duration waited) {
  constexpr double at_once = 100;
  constexpr double more_each_second = 50;
  return at_once + more_each_second * std::chrono::duration<double>(waited).count();
}

bool would_meet(const Seeker& one, const Seeker& other) {
  return one.game == other.game && (one.meets_bots || !other.player.bot) &&
         (other.meets_bots || !one.player.bot);
}

}  // namespace

void Matchmaker::add(Seeker seeker) {
  std::erase_if(seekers_, [&](const Seeker& other) { return other.player.id == seeker.player.id; });
  seekers_.push_back(std::move(seeker));
}

void Matchmaker::remove(ConnectionId connection) {
  std::erase_if(seekers_, [&](const Seeker& seeker) { return seeker.connection == connection; });
}

std::vector<Matchmaker::Match> Matchmaker::take_matches(Time now) {
  std::vector<Match> matches;
  while (auto pair = take_nearest_pair(now)) matches.push_back(std::move(*pair));
  std::erase_if(seekers_, [&](const Seeker& seeker) {
    const bool gives_up = seeker.house && seeker.house_at <= now;
    if (gives_up) matches.push_back({seeker});
    return gives_up;
  });
  return matches;
}

/// Quadratic, but the queue stays short: any two of a kind who are near in rating leave it at once.
std::optional<Matchmaker::Match> Matchmaker::take_nearest_pair(Time now) {
  std::optional<Match> nearest;
  double least_gap = INFINITY;
  for (auto one = seekers_.begin(); one != seekers_.end(); ++one) {
    for (auto other = one + 1; other != seekers_.end(); ++other) {
      const double gap = std::abs(one->rating - other->rating);
      if (gap < least_gap && would_meet(*one, *other) &&
          gap <= tolerance(now - std::min(one->since, other->since))) {
        least_gap = gap;
        nearest = Match{*one, *other};
      }
    }
  }
  for (const Seeker& seeker : nearest.value_or(Match{})) remove(seeker.connection);
  return nearest;
}

}  // namespace dicehall
