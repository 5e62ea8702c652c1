// Reads on a second thread, beside the commits.

#include <filesystem>
#include <fstream>
#include <future>

#include <unistd.h>

#include "server/hall/outbox/call.hpp"
#include "tests/support/support.hpp"
#include "tests/support/test_store.hpp"

namespace dicehall {
namespace {

class Reading : public testing::Test {
 protected:
  static constexpr TableId table{1};

  Reading() {
    std::filesystem::create_directory(folder);
    std::ofstream(folder / "store").close();
    store = environment("DICEHALL_TEST_DATABASE") ? open_test_store()
                                                  : open_sqlite_store(folder / "store");
    store->recover();
    store->commit(
        {{record::NewTable{table, "header", "ann"}, record::Snapshot{table, 0, "first"}}});
  }

  ~Reading() override {
    store.reset();
    std::filesystem::remove_all(folder);
  }

  /// Every third is followed by a snapshot, which folds them.
  void commit_update(Seq seq) {
    Work work{{record::Update{table, seq, std::make_shared<std::string>(std::to_string(seq))}}};
    if (seq % 3 == 0) work.records.emplace_back(record::Snapshot{table, seq, "later"});
    store->commit(work);
  }

  auto read(auto ask) {
    const auto call = make_call<Queries>(ask);
    store->read(*call);
    return call->take();
  }

  const std::filesystem::path folder = testing::TempDir() + "reading-" + std::to_string(getpid());
  std::unique_ptr<Store> store;
};

TEST_F(Reading, ACommitEndsWhileAReadIsUnderWay) {
  const auto commit_meanwhile = [this](Queries& queries) {
    const Seq before = queries.table(table).value().last_seq;
    std::async(std::launch::async, [this] { commit_update(1); }).get();
    return std::pair(before, queries.table(table).value().last_seq);
  };
  EXPECT_EQ(read(commit_meanwhile), (std::pair<Seq, Seq>(0, 1)));
}

TEST_F(Reading, ALogHasAllThatWasCommittedHoweverItIsFoldedMeanwhile) {
  std::atomic<Seq> committed = 0;
  auto writing = std::async(std::launch::async, [&] {
    for (Seq seq = 1; seq <= 200; committed = seq++) commit_update(seq);
  });
  for (Seq known = 0; known < 200;) {
    known = committed;
    const auto [last, log] = read([](Queries& queries) {
      const Seq end = queries.table(table).value().last_seq;
      return std::pair(end, queries.updates(table, 0, end));
    });
    ASSERT_GE(last, known);
    ASSERT_EQ(std::ssize(log), last);
  }
}

TEST_F(Reading, AReadWaitsForNoSyncAndSeesOnlyWhatIsDurable) {
  commit_update(1);
  const auto whole_log = [](Queries& queries) {
    return queries.updates(table, 0, queries.table(table).value().last_seq);
  };
  Work work{{record::Update{table, 2, std::make_shared<std::string>("2")},
             record::Snapshot{table, 2, "later"}}};
  work.ownership.emplace_back([&] {
    EXPECT_THAT(std::async(std::launch::async, [&] { return read(whole_log); }).get(),
                ElementsAre("1"));
  });
  store->commit(work);
  EXPECT_THAT(read(whole_log), ElementsAre("1", "2"));
}

TEST_F(Reading, NothingOfAFailedCommitIsRead) {
  Work work{{record::Update{table, 1, std::make_shared<std::string>("1")}}};
  work.ownership.emplace_back([] { throw StoreError("disk full"); });
  EXPECT_THROW(store->commit(work), StoreError);
  const auto call = make_call<Queries>(&Queries::updates, table, 0, 1);
  store->read(*call);
  EXPECT_THAT(call->result, IsEmpty());
}

}  // namespace
}  // namespace dicehall
