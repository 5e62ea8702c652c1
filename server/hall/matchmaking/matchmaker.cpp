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

constexpr std::size_t max_matches_at_once = 100;

}  // namespace

std::optional<ConnectionId> Matchmaker::add(Seeker seeker) {
  std::optional<ConnectionId> replaced;
  if (const auto earlier = by_player_.find(seeker.player.id); earlier != by_player_.end())
    replaced = take(earlier->second).connection;
  const Number number = ++arrivals_;
  by_player_[seeker.player.id] = by_connection_[seeker.connection] = number;
  by_rating_[{seeker.game->name, seeker.player.bot, seeker.meets_bots}].emplace(seeker.rating,
                                                                                number);
  seekers_.emplace(number, std::move(seeker));
  return replaced;
}

void Matchmaker::remove(ConnectionId connection) {
  if (const auto found = by_connection_.find(connection); found != by_connection_.end())
    take(found->second);
}

Seeker Matchmaker::take(Number number) {
  Seeker seeker = std::move(seekers_.extract(number).mapped());
  by_player_.erase(seeker.player.id);
  by_connection_.erase(seeker.connection);
  by_rating_.at({seeker.game->name, seeker.player.bot, seeker.meets_bots})
      .erase({seeker.rating, number});
  return seeker;
}

std::vector<Matchmaker::Match> Matchmaker::take_matches(Time now) {
  std::set<Offer> offers;
  const auto make_offer = [&](Number from) {
    if (const auto offer = best_offer(from, now)) offers.insert(*offer);
  };
  for (const auto& [number, seeker] : seekers_) make_offer(number);

  std::vector<Match> matches;
  while (!offers.empty() && matches.size() < max_matches_at_once) {
    const auto [gap, from, to] = offers.extract(offers.begin()).value();
    if (!seekers_.contains(from)) continue;
    if (seekers_.contains(to)) {
      matches.push_back({take(std::min(from, to)), take(std::max(from, to))});
    } else {
      make_offer(from);
    }
  }
  for (auto next = seekers_.begin();
       next != seekers_.end() && matches.size() < max_matches_at_once;) {
    const auto& [number, seeker] = *next++;
    if (seeker.house && seeker.house_at <= now) matches.push_back({take(number)});
  }
  return matches;
}

std::optional<Matchmaker::Offer> Matchmaker::best_offer(Number from, Time now) const {
  const Seeker& seeker = seekers_.at(from);
  std::optional<Offer> best;
  const auto consider = [&](const std::pair<double, Number>& other) {
    const Offer offer{std::abs(other.first - seeker.rating), from, other.second};
    if (offer.gap <= tolerance(now - seeker.since) && (!best || offer < *best)) best = offer;
  };
  for (const auto& [kind, ratings] : by_rating_) {
    const auto [game, is_bot, meets_bots] = kind;
    if (game != seeker.game->name || (is_bot && !seeker.meets_bots) ||
        (seeker.player.bot && !meets_bots))
      continue;
    const auto below = ratings.lower_bound({seeker.rating, from});
    const auto above = ratings.upper_bound({seeker.rating, from});
    if (below != ratings.begin()) consider(*std::prev(below));
    if (above != ratings.end()) consider(*above);
  }
  return best;
}

}  // namespace dicehall
