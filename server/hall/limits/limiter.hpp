#pragma once

#include "server/hall/interface/payer.hpp"
#include "server/hall/interface/settings.hpp"
#include "server/hall/limits/rate_limit.hpp"

namespace dicehall {

/// That of one connection.
Rate request_rate(const HallSettings& settings);

/// How often each address and player may do what. Each `count_` and `require_`
/// throws a Refusal if the answer is no.
class Limiter {
 public:
  explicit Limiter(const Environment& environment);

  void count_signup(const Address& address) { signups_.spend(address, now_); }
  void count_chat(const PlayerId& player) { chats_.spend(player, now_); }
  void count_analysis(const PlayerId& player) { analyses_.spend(player, now_); }
  void count_report(const Payer& reporter);

  /// A wrong table id, token or password.
  void count_guess(const Address& address) { guesses_.spend(address, now_); }
  /// An address that has guessed too often must not learn that its next guess was right.
  void require_guesses_left(const Address& address) { guesses_.require(address, now_); }
  bool is_out_of_guesses(const Address& address) { return guesses_.is_used_up(address, now_); }
  void use_up_guesses(const Address& address) { guesses_.use_up(address, now_); }

  void forget_the_idle();

 private:
  const Time& now_;
  KeyedLimit signups_;
  KeyedLimit guesses_;
  KeyedLimit chats_;
  KeyedLimit analyses_;
  KeyedLimit reports_;
  KeyedLimit reports_by_address_;
};

}  // namespace dicehall
