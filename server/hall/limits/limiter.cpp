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
      guesses_(rate_of(environment.settings.guesses_per_hour, 1h,
                       "wrong table ids, tokens or passwords")),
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

void Limiter::forget_the_idle() {
  for (KeyedLimit* limit :
       {&signups_, &guesses_, &chats_, &analyses_, &reports_, &reports_by_address_})
    limit->forget_idle_keys(now_);
}

}  // namespace dicehall
