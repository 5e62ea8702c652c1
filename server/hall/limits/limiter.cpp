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
      analyses_(rate_of(environment.settings.analyses_per_minute, 1min, "analyses")) {}

void Limiter::require_not_banned(const std::string& who) const {
  if (bans_.contains(who)) throw Refusal(ErrorCode::banned, "you are banned from this server");
}

void Limiter::apply(const record::Ban& ban) {
  if (ban.lifted) {
    bans_.erase(ban.who);
  } else {
    bans_.insert(ban.who);
  }
}

void Limiter::forget_the_idle() {
  for (KeyedLimit* limit : {&signups_, &guesses_, &chats_, &analyses_})
    limit->forget_idle_keys(now_);
}

}  // namespace dicehall
