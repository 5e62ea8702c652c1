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

  // Wrong table ids. They count against the address, but a player who has made few is not barred
  // by a neighbour's. Whoever has made too many must not learn that their next was right.

  void count_guess(const Payer& guesser);
  void require_guesses_left(const Payer& guesser);
  bool is_out_of_guesses(const Payer& guesser);
  void use_up_guesses(const Payer& guesser);

  void count_wrong_password(const Address& address) { passwords_.spend(address, now_); }
  /// Someone there has been let in, and so must not be able to bar the others.
  void note_member_at(const Address& address) { members_seen_[address] = now_; }
  /// For an address that has tried too many: throws, unless it is a member's, and then gives true.
  bool must_slow_passwords(const Address& address);

  void forget_the_idle();

 private:
  const Time& now_;
  KeyedLimit signups_;
  KeyedLimit guesses_;
  KeyedLimit own_guesses_;
  KeyedLimit passwords_;
  std::unordered_map<Address, Time> members_seen_;
  KeyedLimit chats_;
  KeyedLimit analyses_;
  KeyedLimit reports_;
  KeyedLimit reports_by_address_;
};

}  // namespace dicehall
