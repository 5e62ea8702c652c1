#pragma once

#include "server/store/postgres/lease.hpp"

namespace dicehall {

/// The store in a PostgreSQL database. It connects again by itself after a failure.
class PostgresStore final : public Store {
 public:
  /// A server that is one of several.
  struct Member {
    std::int64_t node = 0;
    Duration lease_length{};
  };

  /// Without a `member`, it takes the whole database, and refuses one that any server is using.
  explicit PostgresStore(std::string url, std::optional<Member> member = {});

  postgres::Database& database();
  postgres::Lease& lease() { return lease_; }
  /// Becomes the owner of up to `count` unfinished tables that have none.
  Recovered adopt(std::int64_t count);

  /// A member gets no tables here, but from `adopt`.
  Recovered recover() override;
  void commit(const Work& work) override;

  std::optional<Player> find_player(const Bytes32& token_hash) override;
  std::optional<Player> find_player(const PlayerId& id) override;
  std::vector<Player> players(const PlayerId& after, std::int64_t count) override;
  std::vector<std::string> bans() override;
  Rating rating_of(const PlayerId& player) override;
  std::vector<Standing> leaderboard(std::int64_t count) override;
  std::vector<PastGame> past_games(const PlayerId& player, std::int64_t before,
                                   std::int64_t count) override;
  std::optional<StoredTable> find_table(TableId table) override;
  std::optional<StoredTable> find_table(const PlayerId& creator, const std::string& key) override;
  std::vector<std::string> read_updates(TableId table, Seq after, Seq last) override;
  Places places_elsewhere(const PlayerId& player) override;
  Listings listings_elsewhere(const ListingQuery& query) override;
  bool expire(Time cutoff) override;
  std::optional<std::int64_t> erase_player(const Player& player, std::int64_t from) override;

 private:
  bool try_to_lock();
  void write(const std::vector<Record>& records);

  std::string url_;
  bool alone_;
  postgres::Lease lease_;
  std::optional<postgres::Database> database_;
};

}  // namespace dicehall
