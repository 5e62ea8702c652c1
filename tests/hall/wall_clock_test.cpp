// A step of the wall clock changes what people are shown, and nothing else.

#include "tests/support/two_players.hpp"

namespace dicehall {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::days year(365);

class WallClock : public TwoPlayers {
 protected:
  WallClock() {
    settings.keep_for = 4h;
    settings.log = [this](Severity /*severity*/, const std::string& line) {
      logged += line + "\n";
    };
    restart_and_return();
    advance(1min);
  }

  /// Leaves a finished table, and Bob unused.
  void finish_a_game_and_lose_bob() {
    create(bob);
    ask(bob, leave);
    drop(bob);
    advance(2min);
  }

  void restart_after_a_step(Duration step) {
    now += step;
    restart();
    advance(2min);
  }

  bool is_kept() { return store->queries().player_with_token(sha256(bob.token)) && !log().empty(); }

  std::string logged;
};

TEST_F(WallClock, ADeadlineIsShownByItButDoesNotMove) {
  begin_game();
  hall->set_wall_clock(now - 1h);
  EXPECT_THAT(logged, HasSubstr("moved by -3600 s"));
  EXPECT_EQ(ask(ann, join)["waiting"].items().at(0)["deadline"].integer(), unix_ms(now - 1h + 60s));
  advance(60s);
  EXPECT_TRUE(heard(ann).at(0)["cause"]["timeout"].boolean());
}

TEST_F(WallClock, StartsAYearAheadDeleteNothingAndExpiryStillComesOnTime) {
  finish_a_game_and_lose_bob();
  restart_after_a_step(year);
  restart_after_a_step({});
  restart_after_a_step(-year);
  advance(3h + 45min);
  EXPECT_TRUE(is_kept());
  advance(15min);
  EXPECT_EQ(log(), "");
  EXPECT_THAT(logged, HasSubstr("1 finished tables"));
}

TEST_F(WallClock, WhatIsStoredWhileItIsAYearBehindIsKeptAsLongAsEver) {
  now -= year;
  restart_and_return();
  finish_a_game_and_lose_bob();
  restart_after_a_step(year);
  advance(3h + 45min);
  EXPECT_TRUE(is_kept());
  advance(15min);
  EXPECT_EQ(log(), "");
}

}  // namespace
}  // namespace dicehall
