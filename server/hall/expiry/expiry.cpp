#include "server/hall/expiry/expiry.hpp"

#include <fmt/format.h>

#include "server/hall/rooms/standstill.hpp"

namespace dicehall {
namespace {

constexpr Duration sweep_interval = std::chrono::minutes(1);

}  // namespace

void Expiry::begin_service(const std::vector<Service>& earlier) {
  environment_.service.stored = earlier;
  // In a new store nothing is from an earlier time, which may as well count.
  if (!earlier.empty()) go_on_from(earlier.front().until);
}

void Expiry::go_on_from(Time stamp) {
  environment_.stamp_offset += std::max(stamp - environment_.stamp(), Duration{});
  environment_.service.own_since = environment_.stamp();
}

std::optional<Time> Expiry::next_due() const {
  return sweeping_.is_empty() ? std::optional(next_sweep_) : std::nullopt;
}

void Expiry::tick() {
  if (next_due().value_or(Time::max()) <= environment_.now) sweeping_.add(sweep());
}

Async<> Expiry::sweep() {
  const Duration life = environment_.settings.shortest_life();
  const bool keeps_all = life == Duration{};
  next_sweep_ =
      environment_.now + (keeps_all ? sweep_interval : std::min(sweep_interval, life / 4));
  bool has_noted_service = false;
  try {
    co_await rooms_.recount_set_aside();
    co_await note_service();
    has_noted_service = true;
    if (keeps_all) co_return;
    if (next_noting_of_players_ <= environment_.now) co_await note_players_seen();
    co_await expire_some();
  } catch (const Refusal& failure) {
    // What could not expire for damage is passed over next time, so that need not wait.
    if (has_noted_service && failure.code() == ErrorCode::damaged)
      next_sweep_ = std::min(next_sweep_, environment_.now + std::chrono::seconds(1));
  }
}

Async<> Expiry::note_service() {
  ServiceRecord& service = environment_.service;
  const Service own{service.own_since, environment_.stamp(), environment_.wall()};
  service.stored = co_await outbox_.maintain(&Maintenance::note_service, own);
  // Another node's stamps are ahead, and by those this one's would soon look old.
  if (service.stored.front().until > environment_.stamp() + sweep_interval)
    go_on_from(service.stored.front().until);
}

Async<> Expiry::note_players_seen() {
  constexpr std::size_t at_once = 200;
  for (const bool at_tables : {true, false}) {
    PlayerId after;
    while (true) {
      const auto players =
          at_tables ? rooms_.index().players(after, at_once) : sessions_.players(after, at_once);
      if (!players.empty()) co_await note_seen(players);
      if (players.size() < at_once) break;
      after = players.back();
    }
  }
  next_noting_of_players_ = environment_.now + environment_.settings.shortest_life() / 4;
}

/// One who is on a damaged page must not let the others expire.
Async<> Expiry::note_seen(std::vector<PlayerId> players) {
  const auto note = [players, at = environment_.stamp()](Maintenance& maintenance) {
    maintenance.note_seen(players, at);
    return true;
  };
  try {
    co_await outbox_.maintain(note);
    co_return;
  } catch (const Refusal& failure) {
    if (failure.code() != ErrorCode::damaged) throw;
  }
  if (players.size() == 1) co_return;
  const auto middle = players.begin() + std::ssize(players) / 2;
  const std::vector first(players.begin(), middle);
  const std::vector second(middle, players.end());
  co_await note_seen(first);
  co_await note_seen(second);
}

Async<> Expiry::expire_some() {
  const HallSettings& settings = environment_.settings;
  const auto before = [this](Duration age) {
    return environment_.service.start_of_last(age, environment_.stamp());
  };
  const Duration longest =
      std::max({settings.keep_for, settings.forget_after, longest_standstill(settings)});
  const Cutoffs cutoffs{before(settings.shortest_life()), before(settings.forget_after),
                        before(longest)};
  if (cutoffs.passing == Time{}) co_return;
  const Expired expired = co_await outbox_.maintain(&Maintenance::expire, cutoffs);
  unreported_.players += expired.players;
  unreported_.tables += expired.tables;
  if (expired.more_is_left) {
    next_sweep_ = environment_.now + std::chrono::milliseconds(10);
  } else if (unreported_.players != 0 || unreported_.tables != 0) {
    environment_.settings.log(
        Severity::info, fmt::format("expired and deleted: {} finished tables and {} unused players",
                                    unreported_.tables, unreported_.players));
    unreported_ = {};
  }
}

}  // namespace dicehall
