// What every Store must do.

#include "tests/support/support.hpp"
#include "tests/support/test_store.hpp"

namespace dicehall {
namespace {

class StoreContract : public testing::Test {
 protected:
  static constexpr TableId red{1};
  static constexpr TableId blue{2};

  StoreContract() {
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

  Player add_player(const std::string& id, const std::string& name, Time seen = {}) {
    Player player{id, name, false, seen};
    work.records.emplace_back(record::NewPlayer{player, sha256("token " + id)});
    return player;
  }

  void commit() { store->commit(std::exchange(work, {})); }

  void tidy() {
    while (store->maintenance().tidy()) {
    }
  }

  void erase(const Player& player) {
    for (std::optional<std::int64_t> next = 0; next;)
      next = store->maintenance().erase_player(player, *next, unerased);
  }

  Unerased unerased;
  std::unique_ptr<Store> store = open_test_store();
  Work work;
  std::map<TableId, Seq> seqs;
};

TEST_F(StoreContract, ReadsEveryRangeAcrossSnapshotsAndOtherTablesUpdates) {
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
      ASSERT_EQ(store->queries().updates(red, after, last), expected);
    }
  }
}

TEST_F(StoreContract, TidyingChangesNoLogThatIsLiveOrFinished) {
  for (int round = 0; round < 300; ++round) {
    add_updates(red, 2);
    add_updates(blue, 3);
    if (round % 70 == 0) snapshot(red);
    commit();
  }
  snapshot(blue, Time{});
  commit();
  tidy();
  EXPECT_EQ(store->recover().live_tables.at(0).later_updates.size(), 38U);
  for (const TableId table : {red, blue}) {
    const Seq end = seqs[table];
    EXPECT_EQ(store->queries().table(table).value().last_seq, end);
    for (const auto& [after, last] :
         {std::pair<Seq, Seq>{0, end}, {255, 257}, {256, 513}, {0, 1}}) {
      std::vector<std::string> expected;
      for (Seq seq = after + 1; seq <= last; ++seq) expected.push_back(body(table, seq));
      EXPECT_EQ(store->queries().updates(table, after, last), expected);
    }
  }
}

TEST_F(StoreContract, RecoversOnlyLiveTablesWithTheUpdatesSinceTheirSnapshots) {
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

TEST_F(StoreContract, AFailedCommitLeavesNothingAndCanBeRepeated) {
  add_updates(red, 1);
  commit();
  add_updates(red, 2);
  snapshot(red);
  work.ownership.emplace_back([] { throw StoreError("disk full"); });
  EXPECT_THROW(store->commit(work), StoreError);
  store->commit({});
  EXPECT_EQ(store->queries().table(red).value().last_seq, 1);
  EXPECT_EQ(store->queries().table(red).value().snapshot_seq, 0);
  work.ownership.clear();
  commit();
  EXPECT_THAT(store->queries().updates(red, 0, 3),
              ElementsAre(body(red, 1), body(red, 2), body(red, 3)));
}

template <class Side>
struct Attempt final : Operation<Side> {
  explicit Attempt(std::function<void(Side&)> given) : attempt(std::move(given)) {}
  void run(Side& side) override { attempt(side); }

  std::function<void(Side&)> attempt;
};

TEST_F(StoreContract, AQueryOrACleanUpFailsAloneAndLeavesNothing) {
  const Player ann = add_player("ann", "Ann");
  add_player("bob", "Bob", Time(Duration(9)));
  work.records.emplace_back(record::Update{red, 1, std::make_shared<std::string>("{ann, damaged")});
  std::size_t players_seen = 0;
  work.maintenance = {std::make_shared<Attempt<Maintenance>>([&](Maintenance& maintenance) {
    maintenance.expire({Time(Duration(5))});
    erase(ann);
  })};
  work.queries = {// PostgreSQL refuses the limit, and with that the rest of its transaction.
                  std::make_shared<Attempt<Queries>>([](Queries& queries) {
                    queries.leaderboard("slop", -1);
                    throw StoreError("a bad page");
                  }),
                  std::make_shared<Attempt<Queries>>([&](Queries& queries) {
                    players_seen =
                        queries.players("", 9).size() + queries.leaderboard("slop", 9).size();
                  })};
  store->commit(work);
  EXPECT_THAT(work.maintenance[0]->failure.value_or(""), HasSubstr("not JSON"));
  EXPECT_TRUE(work.queries[0]->failure);
  EXPECT_FALSE(work.queries[1]->failure);
  EXPECT_EQ(players_seen, 2U);
  EXPECT_EQ(store->queries().table(red).value().last_seq, 1);
}

TEST_F(StoreContract, ExpiresAFinishedTableInPartsAndSparesTheLive) {
  const Time ended{std::chrono::days(1)};
  for (int part = 0; part < 40; ++part) {
    add_updates(red, 1);
    add_updates(blue, 3);
    snapshot(blue);
  }
  snapshot(blue, ended);
  commit();
  tidy();
  EXPECT_FALSE(store->maintenance().expire({ended}).more_is_left);
  EXPECT_TRUE(store->maintenance().expire({ended + Duration(1)}).more_is_left);
  while (store->maintenance().expire({ended + Duration(1)}).more_is_left) {
  }
  EXPECT_FALSE(store->queries().table(blue));
  EXPECT_THAT(store->queries().updates(blue, 0, 120), IsEmpty());
  EXPECT_EQ(store->queries().updates(red, 0, 40).size(), 40U);
}

TEST_F(StoreContract, KeepsUpdatesByteForByteAndKnowsTheLast) {
  const std::string awkward = R"({"name":"\"{a,b}\\ NULL 'ü' \u0000"})";
  work.records.emplace_back(record::Update{red, 1, std::make_shared<std::string>(awkward)});
  commit();
  EXPECT_THAT(store->queries().updates(red, 0, 1), ElementsAre(awkward));
  EXPECT_EQ(store->queries().table(red).value().last_seq, 1);
}

TEST_F(StoreContract, FindsTheLatestTableWithACreatorsKey) {
  for (const TableId table : {TableId{9}, TableId{8}}) {
    work.records.emplace_back(record::NewTable{table, "header", "ann", "key"});
    snapshot(table);
  }
  commit();
  EXPECT_EQ(store->queries().table_with_key("ann", "key").value(), TableId{8});
  EXPECT_FALSE(store->queries().table_with_key("bob", "key"));
}

TEST_F(StoreContract, FindsPlayersByTokenAndIdUntilTheyExpire) {
  add_player("ann", "Ann");
  add_player("bob", "Bob");
  commit();
  store->maintenance().note_seen({"bob"}, Time(Duration(5)));
  EXPECT_EQ(store->queries().player_with_token(sha256("token ann")).value().name, "Ann");
  EXPECT_FALSE(store->queries().player(PlayerId("ann\0x", 5)));
  EXPECT_EQ(store->queries().players("ann", 10).at(0).id, "bob");
  store->maintenance().expire({Time(Duration(5))});
  EXPECT_FALSE(store->queries().player(PlayerId("ann")));
  EXPECT_TRUE(store->queries().player(PlayerId("bob")));
}

TEST_F(StoreContract, AValueIsNeverTakenForSqlOrForPartOfAList) {
  const std::string awkward = R"($1 FOR UPDATE '","bob\ {ü})";
  add_player(awkward, awkward);
  add_player("bob", "");
  commit();
  store->maintenance().note_seen({awkward}, Time(Duration(5)));
  EXPECT_EQ(store->queries().player(awkward).value().name, awkward);
  EXPECT_EQ(store->queries().player(awkward).value().last_seen, Time(Duration(5)));
  EXPECT_EQ(store->queries().player("bob").value().last_seen, Time{});
}

TEST_F(StoreContract, ALinkCodeWorksOnceAndOneTokenTooManyReplacesTheOldest) {
  add_player("ann", "Ann");
  for (const std::string_view kind : {credential::link_code, credential::recovery_key})
    work.records.emplace_back(record::NewCode{"ann", kind, sha256(kind), {}, sha256("token ann")});
  commit();
  const auto token = [](std::int64_t number) { return sha256(std::to_string(number)); };
  const auto redeem = [&](std::string_view code, std::int64_t number) {
    return store->maintenance().redeem(sha256(code), token(number), Time(Duration(number)));
  };
  EXPECT_EQ(redeem(credential::link_code, 0), "ann");
  EXPECT_FALSE(redeem(credential::link_code, 1));
  for (std::int64_t number = 1; number <= credential::max_tokens; ++number)
    EXPECT_EQ(redeem(credential::recovery_key, number), "ann");
  EXPECT_FALSE(store->queries().player_with_token(token(0)));
  EXPECT_TRUE(store->queries().player_with_token(token(1)));
  EXPECT_TRUE(store->queries().player_with_token(sha256("token ann")));
}

TEST_F(StoreContract, GamesThatEndInOneCommitAreRatedInTurn) {
  add_player("ann", "Ann");
  add_player("bob", "Bob");
  const record::Result result{red, "slop", {}, true, {{"ann", "won", "[]"}, {"bob", "lost", "[]"}}};
  work.records.insert(work.records.end(), 2, result);
  commit();
  const Rating won = rate({}, std::array{RatedGame{{}, 1}});
  const Rating lost = rate({}, std::array{RatedGame{{}, 0}});
  EXPECT_EQ(store->queries().rating_of("bob", "slop").value,
            rate(lost, std::array{RatedGame{won, 0}}).value);
  const PastGame latest = store->queries().past_games("ann", "slop", INT64_MAX, 9).at(0);
  EXPECT_EQ(latest.rating_before, won.value);
  EXPECT_EQ(latest.rating, rate(won, std::array{RatedGame{lost, 1}}).value);
  EXPECT_EQ(store->queries().leaderboard("slop", 9).at(0).player.id, "ann");
  EXPECT_EQ(store->queries().leaderboard("slop", 9).at(1).games, 2);
}

TEST_F(StoreContract, ARankIsOneMoreThanThoseAboveThroughGamesAndDeletions) {
  std::vector<Player> players;
  while (players.size() < 120)
    players.push_back(add_player("p" + std::to_string(players.size()), "Name"));
  for (std::size_t game = 0; game < 400; ++game) {
    const std::size_t winner = game * game % 119;
    work.records.emplace_back(
        record::Result{TableId{static_cast<std::int64_t>(game)},
                       "slop",
                       {},
                       true,
                       {{players[winner].id, "won", "[]"},
                        {players[(winner + 1 + game % 97) % 120].id, "lost", "[]"}}});
  }
  commit();
  for (int i = 0; i < 10; ++i) erase(players[i]);
  const auto all = store->queries().leaderboard("slop", 200);
  ASSERT_GT(all.size(), 100U);
  for (const Standing& one : all)
    EXPECT_EQ(store->queries().standing_of(one.player.id, "slop").value().rank, one.rank);
}

TEST_F(StoreContract, ItSaysHowMuchRoomItHasUnderALimit) {
  store->max_bytes = 1000 * megabyte;
  const Committed committed = store->commit(work);
  EXPECT_EQ(committed.space.all_bytes, store->max_bytes);
  EXPECT_THAT(committed.space.free_bytes,
              testing::AllOf(testing::Gt(0), testing::Lt(store->max_bytes)));
}

TEST_F(StoreContract, EachGameHasItsOwnRatingsAndHistory) {
  add_player("ann", "Ann");
  add_player("bob", "Bob");
  work.records.emplace_back(
      record::Result{red, "slop", {}, true, {{"ann", "won", "[]"}, {"bob", "lost", "[]"}}});
  work.records.emplace_back(
      record::Result{blue, "other", {}, true, {{"ann", "lost", "[]"}, {"bob", "won", "[]"}}});
  commit();
  Queries& queries = store->queries();
  EXPECT_EQ(queries.rating_of("ann", "slop").value, queries.rating_of("bob", "other").value);
  EXPECT_EQ(queries.leaderboard("slop", 9).at(0).player.id, "ann");
  EXPECT_EQ(queries.leaderboard("other", 9).at(0).player.id, "bob");
  EXPECT_EQ(queries.leaderboard("other", 9).at(0).games, 1);
  EXPECT_THAT(queries.past_games("ann", "other", INT64_MAX, 9),
              ElementsAre(testing::Field(&PastGame::table, blue)));
  EXPECT_THAT(queries.rating_changes(blue),
              ElementsAre(testing::Field(&RatingChange::before, 1500),
                          testing::Field(&RatingChange::before, 1500)));
}

TEST_F(StoreContract, AnOrderReplacesItsLikeAndGoesWhenLiftedOrLongOver) {
  const Time soon(Duration(5));
  for (const Order& order : {Order{"ban", "ann", "first", soon}, Order{"ban", "ann", "second"},
                             Order{"mute", "ann"}, Order{"notice", "", "Hello", soon}})
    work.records.emplace_back(record::OrderGiven{order});
  work.records.emplace_back(record::OrderLifted{"mute", "ann"});
  commit();
  const auto saying = [](const char* text) { return testing::Field(&Order::text, text); };
  EXPECT_THAT(store->recover().orders, ElementsAre(saying("Hello"), saying("second")));
  store->maintenance().expire({soon + Duration(1)});
  EXPECT_THAT(store->queries().orders(), ElementsAre(saying("second")));
}

TEST_F(StoreContract, AReportIsKeptOnceUntilItIsDismissedOrOld) {
  add_player("ann", "Ann", Time(Duration(9)));
  commit();
  Maintenance& maintenance = store->maintenance();
  EXPECT_FALSE(maintenance.file_report({.player = "nobody", .body = "{}"}));
  for (const auto& [made, body] : {std::pair(1, "old"), {5, "twice"}, {6, "twice"}, {7, "last"}})
    EXPECT_TRUE(maintenance.file_report({0, Time(Duration(made)), "ann", body}));
  const auto reports = store->queries().reports("", 0, 9);
  ASSERT_EQ(reports.size(), 3U);
  EXPECT_THAT(store->queries().reports("bob", 0, 9), IsEmpty());
  EXPECT_EQ(store->queries().reports("ann", reports[0].number, 1).at(0).body, "twice");
  EXPECT_TRUE(maintenance.dismiss_report(reports[2].number));
  EXPECT_FALSE(maintenance.dismiss_report(reports[2].number));
  maintenance.expire({Time(Duration(2))});
  EXPECT_THAT(store->queries().reports("", 0, 9),
              ElementsAre(testing::Field(&Report::body, "twice")));
}

TEST_F(StoreContract, NoFloodOfReportsPushesAnEarlierOneOut) {
  add_player("ann", "Ann");
  work.maintenance = {std::make_shared<Attempt<Maintenance>>([](Maintenance& maintenance) {
    for (int made = 0; made <= 5000; ++made)
      maintenance.file_report({0, Time(Duration(made)), "ann", std::to_string(made)});
  })};
  commit();
  EXPECT_EQ(store->queries().reports("ann", 0, 1).at(0).body, "0");
}

TEST_F(StoreContract, ErasesAPlayersNameInPartsAndSparesANamesake) {
  const Player ann = add_player("ann", "A\"nn");
  const auto seats = [](const std::string& name) {
    return R"([{"player":"ann","name":")" + name + R"("},{"player":"other","name":"A\"nn"},)" +
           R"({"name":")" + name + R"(","bot":false,"player":"ann"}])";
  };
  add_updates(blue, 6000);
  for (std::int64_t number = 3; number <= 150; ++number) {
    work.records.emplace_back(record::NewTable{{number}, seats(R"(A\"nn)"), "ann"});
    snapshot({number});
  }
  work.records.emplace_back(
      record::Update{{150}, 1, std::make_shared<std::string>(seats(R"(A\"nn)"))});
  work.records.emplace_back(record::CredentialsRevoked{"ann"});
  commit();

  auto next = store->maintenance().erase_player(ann, 0, unerased);
  ASSERT_TRUE(next);
  EXPECT_FALSE(store->queries().player_with_token(sha256("token ann")));
  while (next) next = store->maintenance().erase_player(ann, *next, unerased);
  EXPECT_FALSE(store->queries().player(ann.id));
  EXPECT_EQ(store->queries().table({150}).value().header, seats("Deleted player"));
  EXPECT_THAT(store->queries().updates({150}, 0, 1), ElementsAre(seats("Deleted player")));
}

TEST_F(StoreContract, ErasesANameFromFoldsInAsManyStepsHoweverManyOtherGamesThereAre) {
  const auto steps_to_erase = [&](const std::string& id, TableId table) {
    const std::string named = R"({"player":")" + id + R"(","name":"Ann"})";
    const Player player = add_player(id, "Ann");
    work.records.emplace_back(record::NewTable{table, named, id});
    add_updates(table, 300);
    work.records.emplace_back(
        record::Update{table, ++seqs[table], std::make_shared<std::string>(named)});
    snapshot(table, Time{});
    commit();
    tidy();
    int steps = 0;
    for (std::optional<std::int64_t> next = 0; next; ++steps)
      next = store->maintenance().erase_player(player, *next, unerased);
    EXPECT_THAT(store->queries().table(table).value().header, HasSubstr("Deleted player"));
    EXPECT_THAT(store->queries().updates(table, 299, 301),
                ElementsAre(body(table, 300), HasSubstr("Deleted player")));
    return steps;
  };
  const int among_few = steps_to_erase("ann", {3});
  for (TableId table{5}; table.number < 300; ++table.number) {
    work.records.emplace_back(record::NewTable{table, R"({"player":"bob","name":"Bob"})", "bob"});
    add_updates(table, 5);
    snapshot(table, Time{});
    commit();
  }
  EXPECT_EQ(steps_to_erase("anne", {4}), among_few);
}

TEST_F(StoreContract, ErasesAllOfAPlayersChatAndNobodyElses) {
  const Player ann = add_player("ann", "Ann");
  for (std::int64_t number = 1; number <= 300; ++number) {
    work.records.emplace_back(record::Said{red, {number, "ann", "Ann", {}, "Hello"}});
    work.records.emplace_back(record::Said{blue, {number, "bob", "Bob", {}, "Hello"}});
  }
  commit();
  erase(ann);
  EXPECT_THAT(store->queries().chat(red, "ann"), IsEmpty());
  EXPECT_EQ(store->queries().chat(blue, {}).back().text, "Hello");
}

TEST_F(StoreContract, ErasesANameFromAHeaderThoughTheSnapshotIsDamaged) {
  const Player ann = add_player("ann", "Ann");
  const TableId table{3};
  work.records.emplace_back(record::NewTable{table, R"({"player":"ann","name":"Ann"})", "ann"});
  work.records.emplace_back(record::Snapshot{table, 0, R"({"player":"ann", damaged)"});
  work.maintenance = {std::make_shared<Attempt<Maintenance>>([&](Maintenance&) { erase(ann); })};
  commit();
  erase(ann);
  EXPECT_THAT(unerased.names(), ElementsAre("table " + table.to_string()));
  EXPECT_THAT(store->queries().table(table).value().header, HasSubstr("Deleted player"));
}

TEST_F(StoreContract, ErasurePassesOverWhatItHasFoundDamaged) {
  const Player ann = add_player("ann", "Ann");
  const auto end_with = [&](TableId table, const char* text) {
    work.records.emplace_back(
        record::Update{table, ++seqs[table], std::make_shared<std::string>(text)});
    snapshot(table, Time{});
  };
  end_with(red, R"({"player":"ann", damaged)");
  end_with(blue, R"({"player":"ann","name":"Ann"})");
  commit();
  tidy();
  work.maintenance = {std::make_shared<Attempt<Maintenance>>([&](Maintenance&) { erase(ann); })};
  store->commit(work);
  EXPECT_TRUE(work.maintenance[0]->met_damage);
  erase(ann);
  EXPECT_THAT(unerased.names(), ElementsAre("table " + red.to_string()));
  EXPECT_THAT(store->queries().updates(blue, 0, 1), ElementsAre(HasSubstr("Deleted player")));
  EXPECT_FALSE(store->queries().player(ann.id));
}

TEST_F(StoreContract, ErasesANameThatLooksLikePunctuationFromAnOpponentsHistory) {
  const Player comma = add_player("comma", "Renamed since");
  work.records.emplace_back(record::Result{
      red, "slop", {}, false, {{"comma", "won", "[]", ","}, {"bob", "lost", R"(["Al",",",","])"}}});
  commit();
  erase(comma);
  EXPECT_EQ(store->queries().past_games("bob", "slop", INT64_MAX, 9).at(0).against,
            R"(["Al","Deleted player",","])");
  EXPECT_THAT(store->queries().past_games("comma", "slop", INT64_MAX, 9), IsEmpty());
}

}  // namespace
}  // namespace dicehall
