// What a hall gives up as its disk fills.

#include "tests/support/two_players.hpp"

namespace dicehall {
namespace {

using namespace std::chrono_literals;

class ShortOfRoom : public TwoPlayers {
 protected:
  static constexpr const char* new_table = "{'type':'create','game':'slop'}";

  ShortOfRoom() {
    settings.keep_for = 10min;
    settings.log = [this](Severity /*severity*/, const std::string& line) { logged += line; };
    restart_and_return();
    finished = create(bob, "'game':'chuck','options':{'rounds':1}")["table"].text();
    ask(bob, act("roll"));
    create(bob, "'game':'chuck'");
    measured.space.all_bytes = 10'000 * megabyte;
  }

  bool has_expired() { return !store->queries().table(TableId::parse(finished).value()); }

  std::string finished;
  std::string logged;
};

TEST_F(ShortOfRoom, NewTablesAreRefusedFirstAndGamesGoOn) {
  measured.space.free_bytes = 255 * megabyte;
  EXPECT_THAT(ask(ann, new_table)["message"].text(), HasSubstr("disk is nearly full"));
  EXPECT_EQ(outcome(ann, "{'type':'queue'}"), "too_many_tables");
  EXPECT_EQ(outcome(bob, act("roll")), "update");
  EXPECT_THAT(logged, HasSubstr("255 MB of room left; new tables are refused"));
  measured.space.free_bytes = 256 * megabyte;
  EXPECT_EQ(outcome(ann, new_table), "joined");
}

TEST_F(ShortOfRoom, TheLastOfItIsKeptForExpiryAndNobodyLosesTimeMeanwhile) {
  begin_game();
  measured.space.free_bytes = 3 * megabyte;
  ask(ann, act("roll"));
  EXPECT_EQ(outcome(ann, act("keep")), "unavailable");
  EXPECT_EQ(outcome(connect_operator(), "{'type':'ban','who':'192.0.2.7'}"), "done");
  EXPECT_FALSE(has_expired());
  advance(12min);
  EXPECT_TRUE(has_expired());
  measured.space.free_bytes = 5 * megabyte;
  advance(2s);
  EXPECT_THAT(heard(ann), IsEmpty());
  EXPECT_EQ(outcome(ann, act("keep")), "update");
}

}  // namespace
}  // namespace dicehall
