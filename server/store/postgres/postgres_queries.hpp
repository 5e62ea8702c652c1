#pragma once

#include "server/store/postgres/lease.hpp"
#include "server/store/store.hpp"

namespace dicehall {

class PostgresQueries final : public Queries {
 public:
  /// The tables under `lease` are not elsewhere.
  PostgresQueries(std::function<postgres::Database&()> database, const postgres::Lease& lease)
      : database_(std::move(database)), lease_(lease) {}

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
  std::set<TableId> tables_set_aside() override;
  std::vector<std::string> updates(TableId table, Seq after, Seq last) override;
  std::vector<ChatLine> chat(TableId table, const std::optional<PlayerId>& speaker) override;
  PlayerTables tables_elsewhere(const PlayerId& player) override;
  Listings listings_elsewhere(const ListingQuery& query) override;

 private:
  postgres::Database& database() { return database_(); }

  std::function<postgres::Database&()> database_;
  const postgres::Lease& lease_;
};

}  // namespace dicehall
