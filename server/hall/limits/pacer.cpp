#include "server/hall/limits/pacer.hpp"

#include <algorithm>

namespace dicehall {
namespace {

constexpr std::chrono::seconds burst(1);
/// Short of the silence after which a connection is dropped.
constexpr std::chrono::seconds longest_wait(30);

/// In a multimap for as long as it lives, so that a coroutine that is destroyed leaves nothing.
template <class Map>
class ScopedEntry {
 public:
  ScopedEntry(Map& map, typename Map::key_type key, typename Map::mapped_type value)
      : map_(map), entry_(map.emplace(key, std::move(value))) {}
  ~ScopedEntry() { map_.erase(entry_); }
  ScopedEntry(const ScopedEntry&) = delete;
  ScopedEntry& operator=(const ScopedEntry&) = delete;

 private:
  Map& map_;
  typename Map::iterator entry_;
};

}  // namespace

Pacer::Pacer(const Environment& environment) : now_(environment.now) {
  const std::size_t all = environment.settings.bytes_per_second;
  // Whoever lifts the limit on requests means players to play as fast as they can.
  const std::size_t for_players = environment.settings.requests_per_second == 0 ? 0 : all;
  // The house gets a small share, since the store writes each of its bytes several times over.
  const auto share = [](std::size_t bytes, std::size_t parts) {
    return (bytes + parts - 1) / parts;
  };
  // Just enough for each of an address's 1,000 connections to have one within the longest wait.
  constexpr std::size_t tries = 35;
  lanes_ = {
      {{for_players}, {for_players}, {all}, {share(for_players, 10)}, {share(all, 20)}, {tries}}};
}

Time Pacer::book(Lane lane, const Address& address, std::size_t bytes, ConnectionId asker) {
  if (rate_of(lane) == 0) return now_;
  const Key key(lane, address);
  const Time start = std::chrono::ceil<Duration>(after_paying(key, 0));
  if (const auto line = lines_.find(key); line != lines_.end()) line->second.ask(asker, bytes);
  spend(key, bytes);
  return std::max(now_, start);
}

Async<> Pacer::wait(Lane lane, const Address& address, std::size_t bytes, ConnectionId asker) {
  if (rate_of(lane) == 0) co_return;
  const Key key(lane, address);
  if (!lines_.contains(key) && after_paying(key, bytes) <= now_) {
    spend(key, bytes);
    co_return;
  }
  // What the account saved while nobody waited is cut to a burst.
  spend(key, 0);
  Line& line = lines_[key];
  const Signal turn;
  const ScopedEntry place(line.waiting, line.ask(asker, bytes), Waiter{bytes, turn});
  const ScopedEntry deadline(deadlines_, now_ + longest_wait, turn);
  co_await turn;
}

std::optional<Time> Pacer::next_due() const {
  if (lines_.empty()) return {};
  Time due = Time::max();
  for (const auto& [key, line] : lines_) {
    if (line.waiting.empty()) return now_;
    const Moment affordable = after_paying(key, line.waiting.begin()->second.bytes);
    due = std::min(due, std::chrono::ceil<Duration>(affordable));
  }
  return std::min(due, deadlines_.begin()->first);
}

void Pacer::tick() {
  for (auto& [key, line] : lines_) {
    while (!line.waiting.empty()) {
      const Waiter first = line.waiting.begin()->second;
      if (after_paying(key, first.bytes) > now_) break;
      spend(key, first.bytes);
      first.turn();
    }
  }
  // These go free, since their debt would hold up the neighbours who have asked for little.
  while (!deadlines_.empty() && deadlines_.begin()->first <= now_) {
    const Signal turn = deadlines_.begin()->second;
    turn();
  }
  std::erase_if(lines_, [](const auto& entry) { return entry.second.waiting.empty(); });
}

void Pacer::forget_the_idle() {
  for (Accounts& accounts : lanes_)
    std::erase_if(accounts.paid_until,
                  [&](const auto& account) { return account.second < now_ - longest_wait; });
  for (auto& [key, line] : lines_)
    std::erase_if(line.asked,
                  [share = line.share](const auto& one) { return one.second <= share; });
}

std::size_t Pacer::Line::ask(ConnectionId asker, std::size_t bytes) {
  std::size_t& sum = asked[asker];
  return sum = std::max(sum, share) + bytes;
}

std::size_t Pacer::rate_of(Lane lane) const {
  return lanes_.at(static_cast<std::size_t>(lane)).bytes_per_second;
}

Pacer::Moment Pacer::after_paying(const Key& key, std::size_t bytes) const {
  const auto& [rate, accounts] = lanes_.at(static_cast<std::size_t>(key.first));
  const auto account = accounts.find(key.second);
  // It saves for as long as someone waits, so that large work is paid for before it is done.
  const Moment earliest = now_ - (lines_.contains(key) ? longest_wait : burst);
  const Moment start = account == accounts.end()
                           ? earliest
                           : std::clamp<Moment>(account->second, earliest, now_ + longest_wait);
  return start + std::chrono::microseconds(bytes * 1'000'000 / rate);
}

void Pacer::spend(const Key& key, std::size_t bytes) {
  const Moment paid_until = after_paying(key, bytes);
  lanes_.at(static_cast<std::size_t>(key.first)).paid_until[key.second] = paid_until;
  if (const auto line = lines_.find(key); line != lines_.end())
    line->second.share += bytes / std::max<std::size_t>(line->second.waiting.size(), 1);
}

}  // namespace dicehall
