#include "server/hall/limits/limiter.hpp"

namespace dicehall {
namespace {

Rate rate_of(std::size_t count, Duration period, const char* what) {
  return {.count = count, .period = period, .what = what};
}

}  // namespace

using namespace std::chrono_literals;

Rate request_rate(const HallSettings& settings) {
  return {settings.requests_per_second, 1s, 2 * settings.requests_per_second, "requests"};
}

Limiter::Limiter(const Environment& environment)
    : now_(environment.now),
      signups_(rate_of(environment.settings.signups_per_hour, 1h, "new players")),
      guesses_(rate_of(environment.settings.guesses_per_hour, 1h, "wrong table ids")),
      own_guesses_(
          rate_of(std::min<std::size_t>(environment.settings.guesses_per_hour, 10), 24h, "")),
      passwords_(rate_of(environment.settings.guesses_per_hour, 1h, "wrong passwords")),
      chats_(rate_of(environment.settings.chats_per_minute, 1min, "lines of chat")),
      analyses_(rate_of(environment.settings.analyses_per_minute, 1min, "analyses")),
      reports_(rate_of(environment.settings.reports_per_hour, 1h, "reports")),
      reports_by_address_(
          rate_of(10 * environment.settings.reports_per_hour, 1h, "reports from your address")) {}

void Limiter::count_report(const Payer& reporter) {
  reports_.require(reporter.player, now_);
  reports_by_address_.spend(reporter.address, now_);
  reports_.spend(reporter.player, now_);
}

void Limiter::count_guess(const Payer& guesser) {
  require_guesses_left(guesser);
  if (!guesses_.is_used_up(guesser.address, now_)) guesses_.spend(guesser.address, now_);
  if (!own_guesses_.is_used_up(guesser.player, now_)) own_guesses_.spend(guesser.player, now_);
}

void Limiter::require_guesses_left(const Payer& guesser) {
  if (is_out_of_guesses(guesser)) guesses_.require(guesser.address, now_);
}

bool Limiter::is_out_of_guesses(const Payer& guesser) {
  return guesses_.is_used_up(guesser.address, now_) &&
         (guesser.player.empty() || own_guesses_.is_used_up(guesser.player, now_));
}

void Limiter::use_up_guesses(const Payer& guesser) {
  guesses_.use_up(guesser.address, now_);
  own_guesses_.use_up(guesser.player, now_);
}

bool Limiter::must_slow_passwords(const Address& address) {
  if (!members_seen_.contains(address)) passwords_.require(address, now_);
  return passwords_.is_used_up(address, now_);
}

void Limiter::forget_the_idle() {
  std::erase_if(members_seen_, [this](const auto& seen) { return seen.second < now_ - 24h; });
  for (KeyedLimit* limit : {&signups_, &guesses_, &own_guesses_, &passwords_, &chats_, &analyses_,
                            &reports_, &reports_by_address_})
    limit->forget_idle_keys(now_);
}

}  // namespace dicehall
