#include "server/hall/table/table.hpp"
#include "tests/support/holding_game.hpp"

namespace dicehall {
namespace {

/// The dice show 1, 2 and 3.
struct HoldingTable {
  explicit HoldingTable(std::optional<int> version = 1)
      : table({.type = &type,
               .options = json("{}"),
               .rules_version = version,
               .seats = {Occupant{{"p", "Ann"}}}},
              "p", {}, {}) {}

  JsonValue reroll(const std::string& arguments) {
    const Action action = Action::read(json("{'action':'reroll'" + arguments + "}"), {});
    return JsonValue::parse(table.act(Seat{0}, {action}, {}));
  }

  GameType type = HoldingGame::type();
  Table table;
};

std::string refusal_of(const std::string& arguments) {
  return failure_of([&] { HoldingTable().reroll(arguments); });
}

TEST(Arguments, AListReachesTheGameAndIsRepeatedInTheCause) {
  const JsonValue update = HoldingTable().reroll(",'hold':[2,1]");
  EXPECT_EQ(update["cause"]["hold"].dump(), "[2,1]");
  EXPECT_THAT(update["state"]["dice"].integers(), ElementsAre(testing::_, 2, 3));
}

TEST(Arguments, WaitingListsTheLegalValuesWithTheirLabels) {
  EXPECT_EQ(JsonValue::of(HoldingTable().table.joined({}))["waiting"].items().at(0)["choices"],
            json("[{'action':'reroll','argument':'hold',"
                 "'values':[{'value':1,'label':'2'},{'value':2,'label':'3'}]}]"));
}

TEST(Arguments, EachFaultIsNamed) {
  EXPECT_EQ(refusal_of(""), "bad_request: `hold` is missing");
  EXPECT_EQ(refusal_of(",'hold':1"), "bad_request: `hold` must be an array");
  EXPECT_EQ(refusal_of(",'hold':[1,1]"), "bad_request: `hold[1]` is there twice");
  EXPECT_EQ(refusal_of(",'hold':[0,1,2]"), "bad_request: `hold` must have at most 2 items");
  EXPECT_THAT(refusal_of(",'hold':['1']"), HasSubstr("`hold[0]` must be a whole number"));
  EXPECT_THAT(refusal_of(",'hold':[[1]]"), HasSubstr("`hold[0]` is no argument"));
  EXPECT_THAT(refusal_of(",'hold':[],'keep':[]"), HasSubstr("`keep` is not a known field"));
  EXPECT_EQ(refusal_of(",'hold':[0]"),
            "illegal_action: 0 cannot be chosen now; you may choose from: 1, 2");
}

TEST(Arguments, ARetryIsKnownByItsWholeList) {
  HoldingTable holding;
  holding.reroll(",'hold':[1,2]");
  const auto retry = [&](const std::vector<int>& held) {
    return holding.table.earlier_answer(Seat{0}, 0, Action{"reroll"}.with("hold", held));
  };
  EXPECT_EQ(retry({1, 2}), 1);
  EXPECT_THAT(failure_of([&] { retry({1}); }), StartsWith("stale_step"));
}

TEST(RulesVersion, ANewTableHasTheLatestAndRecordsIt) {
  HoldingTable holding(std::nullopt);
  EXPECT_EQ(JsonValue::parse(holding.table.header({}, {}))["rules_version"].integer(), 2);
  EXPECT_EQ(holding.reroll(",'hold':[0]")["state"]["dice"].integers().at(0), 1);
}

}  // namespace
}  // namespace dicehall
