#pragma once

#include "server/hall/interface/payer.hpp"
#include "server/hall/interface/settings.hpp"
#include "server/hall/limits/rate_limit.hpp"

namespace dicehall {

/// That of one connection.
inline Rate request_rate(const HallSettings& settings) {
  const std::size_t count = settings.requests_per_second;
  return {count, std::chrono::seconds(1), "requests", 2 * count};
}

/// How often each address and player may do what. Beyond that, they get a Refusal.
struct Limiter {
  void count_report(const Payer& reporter) {
    reports.require(reporter.player);
    reports_by_address.spend(reporter.address);
    reports.spend(reporter.player);
  }

  // Wrong table ids. They count against the address, but a player who has made few is not barred
  // by a neighbour's. Whoever has made too many must not learn that their next was right.

  bool is_out_of_guesses(const Payer& guesser) {
    return guesses.is_used_up(guesser.address) &&
           (guesser.player.empty() || own_guesses.is_used_up(guesser.player));
  }
  void require_guesses_left(const Payer& guesser) {
    if (is_out_of_guesses(guesser)) guesses.require(guesser.address);
  }
  void count_guess(const Payer& guesser) {
    require_guesses_left(guesser);
    if (!guesses.is_used_up(guesser.address)) guesses.spend(guesser.address);
    if (!own_guesses.is_used_up(guesser.player)) own_guesses.spend(guesser.player);
  }

  void forget_the_idle() {
    for (KeyedLimit* limit : {&signups, &guesses, &own_guesses, &passwords, &members, &chats,
                              &analyses, &reports, &reports_by_address})
      std::erase_if(limit->used, [this](const auto& key) { return key.second.empty_at <= now; });
  }

  static constexpr Duration minute = std::chrono::minutes(1), hour = 60 * minute, day = 24 * hour;
  const HallSettings& settings;
  const Time& now;
  KeyedLimit signups{now, {settings.signups_per_hour, hour, "new players"}};
  KeyedLimit guesses{now, {settings.guesses_per_hour, hour, "wrong table ids"}};
  KeyedLimit own_guesses{now, {std::min<std::size_t>(settings.guesses_per_hour, 10), day}};
  KeyedLimit passwords{now, {settings.guesses_per_hour, hour, "wrong passwords"}};
  KeyedLimit members{now, {1, day}};  ///< Used up for an address where one has lately signed in.
  KeyedLimit chats{now, {settings.chats_per_minute, minute, "lines of chat"}};
  KeyedLimit analyses{now, {settings.analyses_per_minute, minute, "analyses"}};
  KeyedLimit reports{now, {settings.reports_per_hour, hour, "reports"}};
  KeyedLimit reports_by_address{now, {10 * reports.rate.count, hour, "reports from your address"}};
};

}  // namespace dicehall
