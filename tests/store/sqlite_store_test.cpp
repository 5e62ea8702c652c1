#include "server/store/sqlite_store.hpp"

#include "tests/support/support.hpp"

namespace dicehall {
namespace {

class SqliteStore : public testing::Test {
 protected:
  static constexpr TableId red{1};
  static constexpr TableId blue{2};

  SqliteStore() {
    store->recover();
    for (const TableId table : {red, blue}) {
      work.records.emplace_back(record::NewTable{table, "header", "ann"});
      snapshot(table);
    }
  }

  static std::string body(TableId table, Seq seq) {
    return table.to_string() + std::to_string(seq);
  }

  void add_updates(TableId table, int count) {
    while (count-- > 0) {
      const Seq seq = ++seqs[table];
      work.records.emplace_back(
          record::Update{table, seq, std::make_shared<std::string>(body(table, seq))});
    }
  }

  void snapshot(TableId table, std::optional<Time> ended = {}) {
    work.records.emplace_back(record::Snapshot{table, seqs[table], "snapshot", ended});
  }

  void commit() { store->commit(std::exchange(work, {})); }

  std::unique_ptr<Store> store = open_sqlite_store(":memory:");
  Work work;
  std::map<TableId, Seq> seqs;
};

TEST_F(SqliteStore, ReadsEveryRangeAcrossBookmarksAndOtherTablesUpdates) {
  for (int round = 0; round < 7; ++round) {
    add_updates(red, 2);
    add_updates(blue, 1);
    if (round % 3 == 1) snapshot(red);
  }
  commit();
  for (Seq after = 0; after <= 14; ++after) {
    std::vector<std::string> expected;
    for (Seq last = after + 1; last <= 14; ++last) {
      expected.push_back(body(red, last));
      ASSERT_EQ(store->read_updates(red, after, last), expected);
    }
  }
}

TEST_F(SqliteStore, RecoversOnlyLiveTablesWithTheUpdatesSinceTheirSnapshots) {
  add_updates(red, 2);
  snapshot(red);
  add_updates(red, 1);
  add_updates(blue, 9000);
  snapshot(blue, Time{});
  commit();
  const Recovered recovered = store->recover();
  ASSERT_EQ(recovered.live_tables.size(), 1U);
  EXPECT_THAT(recovered.live_tables[0].later_updates, ElementsAre(body(red, 3)));
}

TEST_F(SqliteStore, AFailedCommitLeavesNothingAndCanBeRepeated) {
  add_updates(red, 1);
  commit();
  add_updates(red, 2);
  snapshot(red);
  work.reads.emplace_back([](Store&) { throw StoreError("disk full"); });
  EXPECT_THROW(store->commit(work), StoreError);
  EXPECT_EQ(store->find_table(red).value().snapshot_seq, 0);
  work.reads.clear();
  commit();
  EXPECT_THAT(store->read_updates(red, 0, 3),
              ElementsAre(body(red, 1), body(red, 2), body(red, 3)));
}

TEST_F(SqliteStore, ExpiresAFinishedTableInPartsAndSparesTheLive) {
  const Time ended{std::chrono::days(1)};
  for (int part = 0; part < 40; ++part) {
    add_updates(red, 1);
    add_updates(blue, 3);
    snapshot(blue);
  }
  snapshot(blue, ended);
  commit();
  EXPECT_FALSE(store->expire(ended));
  EXPECT_TRUE(store->expire(ended + Duration(1)));
  while (store->expire(ended + Duration(1))) {
  }
  EXPECT_FALSE(store->find_table(blue));
  EXPECT_THAT(store->read_updates(blue, 0, 120), IsEmpty());
  EXPECT_EQ(store->read_updates(red, 0, 40).size(), 40U);
}

}  // namespace
}  // namespace dicehall
