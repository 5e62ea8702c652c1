#pragma once

#include "server/store/sqlite/update_log.hpp"
#include "server/store/store.hpp"

namespace dicehall {

class SqliteQueries final : public Queries {
 public:
  SqliteQueries(sqlite::Database& database, UpdateLog& log) : database_(database), log_(log) {}

  std::optional<Account> player(const PlayerId& id) override;
  std::optional<Account> player_with_token(const Bytes32& token_hash) override;
  std::vector<Player> players(const PlayerId& after, std::int64_t count) override;
  std::vector<Order> orders() override;
  std::vector<Report> reports(const PlayerId& about, std::int64_t after,
                              std::int64_t count) override;
  Rating rating_of(const PlayerId& player, std::string_view game) override;
  std::vector<Standing> leaderboard(std::string_view game, std::int64_t count) override;
  std::optional<Standing> standing_of(const PlayerId& player, std::string_view game) override;
  std::vector<RatingChange> rating_changes(TableId table) override;
  bool is_in_a_history(TableId table) override;
  std::vector<PastGame> past_games(const PlayerId& player, std::string_view game,
                                   std::int64_t before, std::int64_t count) override;
  std::optional<StoredTable> table(TableId id) override;
  std::optional<bool> has_ended(TableId id) override;
  std::optional<TableId> table_with_key(const PlayerId& creator, const std::string& key) override;
  std::set<TableId> tables_set_aside() override { return log_.tables_set_aside(); }
  std::vector<std::string> updates(TableId table, Seq after, Seq last) override;
  std::vector<ChatLine> chat(TableId table, const std::optional<PlayerId>& speaker) override;
  PlayerTables tables_elsewhere(const PlayerId& /*player*/) override { return {}; }
  Listings listings_elsewhere(const ListingQuery& /*query*/) override { return {}; }

  /// As they are recovered.
  std::vector<StoredTable> unfinished_tables();

 private:
  StoredTable recover_table(std::int64_t number);
  std::optional<std::string> update_if_sound(TableId table, Seq seq);
  StoredTable table_at(sqlite::Rows& row, Seq end_of_tail) const;

  sqlite::Database& database_;
  UpdateLog& log_;
};

}  // namespace dicehall
