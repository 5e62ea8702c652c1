#include "server/hall/limits/pacer.hpp"

#include <algorithm>

namespace dicehall {

Pacer::Pacer(const Environment& environment) : now_(environment.now) {
  const std::size_t all = environment.settings.bytes_per_second;
  // Whoever lifts the limit on requests means players to play as fast as they can.
  const std::size_t for_players = environment.settings.requests_per_second == 0 ? 0 : all;
  // The house's bytes are written several times over: to the log, to its pages and to their
  // indexes.
  const auto share = [](std::size_t bytes, std::size_t parts) {
    return (bytes + parts - 1) / parts;
  };
  lanes_ = {{{for_players}, {for_players}, {all}, {share(for_players, 10)}, {share(all, 20)}}};
}

Time Pacer::book(Lane lane, const Address& address, std::size_t bytes) {
  constexpr std::chrono::seconds burst(1);
  // Short of the silence after which a connection is dropped.
  constexpr std::chrono::seconds longest_wait(30);
  Accounts& accounts = lanes_.at(static_cast<std::size_t>(lane));
  if (accounts.bytes_per_second == 0) return now_;
  Moment& paid_until = accounts.paid_until[address];
  const Moment start = std::clamp<Moment>(paid_until, now_ - burst, now_ + longest_wait);
  paid_until = start + std::chrono::microseconds(bytes * 1'000'000 / accounts.bytes_per_second);
  return std::max(now_, std::chrono::ceil<Duration>(start));
}

Async<> Pacer::wait(Lane lane, const Address& address, std::size_t bytes) {
  const Time start = book(lane, address, bytes);
  if (start == now_) co_return;
  const Signal turn;
  waiting_.emplace(start, turn);
  co_await turn;
}

std::optional<Time> Pacer::next_due() const {
  return waiting_.empty() ? std::nullopt : std::optional(waiting_.begin()->first);
}

void Pacer::tick() {
  while (next_due().value_or(Time::max()) <= now_) waiting_.extract(waiting_.begin()).mapped()();
}

void Pacer::forget_the_idle() {
  for (Accounts& accounts : lanes_)
    std::erase_if(accounts.paid_until, [&](const auto& account) { return account.second < now_; });
}

}  // namespace dicehall
