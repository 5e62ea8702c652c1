#include "server/store/sqlite/sqlite_queries.hpp"

#include "server/store/rows.hpp"
#include "server/store/sqlite/folds.hpp"

namespace dicehall {

std::optional<Account> SqliteQueries::player(const PlayerId& id) {
  auto row = database_.query(
      "SELECT id, name, bot, last_seen, signed_up, address FROM players WHERE id = ?", id);
  return next_account(row);
}

std::optional<Account> SqliteQueries::player_with_token(const Bytes32& token_hash) {
  const std::string hash = to_hex(token_hash);
  auto first = database_.query(
      "SELECT id, name, bot, last_seen, signed_up, address FROM players WHERE token_hash = ?",
      hash);
  if (auto found = next_account(first)) return found;
  auto linked = database_.query("SELECT player FROM credentials WHERE hash = ? AND kind = ?", hash,
                                credential::token);
  return linked.next() ? player(linked.text(0)) : std::nullopt;
}

std::vector<Player> SqliteQueries::players(const PlayerId& after, std::int64_t count) {
  return players_in(database_.query(
      "SELECT id, name, bot, last_seen FROM players WHERE id > ? ORDER BY id LIMIT ?", after,
      count));
}

std::vector<Order> SqliteQueries::orders() {
  return orders_in(database_.query("SELECT kind, who, text, until FROM orders"));
}

std::vector<Report> SqliteQueries::reports(const PlayerId& about, std::int64_t after,
                                           std::int64_t count) {
  return reports_in(database_.query(
      "SELECT number, made, player, body FROM reports WHERE ?1 IN ('', player) AND number > ?2"
      " ORDER BY number LIMIT ?3",
      about, after, count));
}

Rating SqliteQueries::rating_of(const PlayerId& player, std::string_view game) {
  auto row = database_.query(
      "SELECT rating, deviation, volatility FROM ratings WHERE player = ? AND game = ?", player,
      game);
  return row.next() ? Rating{row.real(0), row.real(1), row.real(2)} : Rating{};
}

std::vector<Standing> SqliteQueries::leaderboard(std::string_view game, std::int64_t count) {
  return standings_in(database_.query(
      "SELECT id, name, bot, last_seen, rating, deviation, games FROM ratings CROSS JOIN players"
      " ON id = player WHERE game = ? ORDER BY rating - 2 * deviation DESC LIMIT ?",
      game, count));
}

std::optional<Standing> SqliteQueries::standing_of(const PlayerId& player, std::string_view game) {
  auto own = standings_in(
      database_.query("SELECT id, name, bot, last_seen, rating, deviation, games FROM ratings"
                      " JOIN players ON id = player WHERE player = ? AND game = ?",
                      player, game));
  if (own.empty()) return {};
  own.front().rank = database_.integer(
      "SELECT 1 + (SELECT total(players) FROM bands WHERE game = ?1 AND band > round(?2 / 4))"
      " + count(*) FROM ratings WHERE game = ?1 AND rating - 2 * deviation > ?2"
      " AND rating - 2 * deviation < ?2 + 5"
      " AND round((rating - 2 * deviation) / 4) = round(?2 / 4)",
      game, own.front().rating.floor());
  return own.front();
}

std::vector<RatingChange> SqliteQueries::rating_changes(TableId table) {
  return rating_changes_in(database_.query(
      "SELECT player, rating_before, rating FROM results WHERE table_id = ? AND rating NOTNULL",
      table.number));
}

bool SqliteQueries::is_in_a_history(TableId table) {
  return database_.integer("SELECT 1 FROM results WHERE table_id = ?", table.number) != 0;
}

std::vector<PastGame> SqliteQueries::past_games(const PlayerId& player, std::string_view game,
                                                std::int64_t before, std::int64_t count) {
  return past_games_in(database_.query(
      "SELECT number, table_id, ended, game, outcome, against, rating, rating_before FROM results"
      " WHERE player = ? AND game = ? AND number < ? ORDER BY number DESC LIMIT ?",
      player, game, before, count));
}

std::optional<StoredTable> SqliteQueries::table(TableId id) {
  // The tail comes first, since a commit may fold it meanwhile.
  const Seq end_of_tail = log_.end_of_tail(id);
  auto row = database_.query(
      "SELECT id, header, snapshot, snapshot_seq, ended IS NOT NULL FROM tables WHERE id = ?",
      id.number);
  return row.next() ? std::optional(table_at(row, end_of_tail)) : std::nullopt;
}

std::optional<bool> SqliteQueries::has_ended(TableId id) {
  auto row = database_.query("SELECT ended IS NOT NULL FROM tables WHERE id = ?", id.number);
  return row.next() ? std::optional(row.boolean(0)) : std::nullopt;
}

std::optional<TableId> SqliteQueries::table_with_key(const PlayerId& creator,
                                                     const std::string& key) {
  auto row = database_.query(
      "SELECT id FROM tables WHERE creator = ? AND key = ? ORDER BY number DESC LIMIT 1", creator,
      key);
  return row.next() ? std::optional(TableId{row.integer(0)}) : std::nullopt;
}

std::vector<std::string> SqliteQueries::updates(TableId table, Seq after, Seq last) {
  return log_.range(database_, table, after, last);
}

std::vector<ChatLine> SqliteQueries::chat(TableId table, const std::optional<PlayerId>& speaker) {
  return chat_in(database_.query(
      "SELECT number, player, name, seat, text FROM chat"
      " WHERE table_id = ? AND player = coalesce(?, player) ORDER BY number DESC LIMIT ?",
      table.number, speaker, ChatLine::max_shown));
}

std::vector<StoredTable> SqliteQueries::unfinished_tables() {
  std::vector<StoredTable> tables;
  // This needs only an index, so that a damaged page of rows costs no more than those on it.
  auto numbers = database_.query("SELECT number FROM tables WHERE ended IS NULL");
  while (numbers.next()) tables.push_back(recover_table(numbers.integer(0)));
  return tables;
}

StoredTable SqliteQueries::recover_table(std::int64_t number) try {
  auto row = database_.query(
      "SELECT id, header, snapshot, snapshot_seq, ended IS NOT NULL FROM tables WHERE number = ?",
      number);
  if (!row.next()) throw StoreDamage("its row is missing");
  StoredTable stored = table_at(row, log_.end_of_tail({row.integer(0)}));
  if (stored.last_seq > stored.snapshot_seq) {
    stored.later_updates = updates(stored.id, stored.snapshot_seq, stored.last_seq);
  } else {
    stored.snapshot_update = update_if_sound(stored.id, stored.last_seq);
  }
  add_chat(*this, stored);
  return stored;
} catch (const StoreDamage& damage) {
  const TableId id{database_.integer(
      "SELECT id FROM tables INDEXED BY sqlite_autoindex_tables_1 WHERE +number = ? AND id >= 0",
      number)};
  return {.id = id, .damage = damage.what()};
}

std::optional<std::string> SqliteQueries::update_if_sound(TableId table, Seq seq) try {
  const auto found = updates(table, seq - 1, seq);
  return found.empty() ? std::nullopt : std::optional(found.front());
} catch (const StoreDamage&) {
  return {};
}

StoredTable SqliteQueries::table_at(sqlite::Rows& row, Seq end_of_tail) const {
  const TableId id{row.integer(0)};
  const Seq logged = end_of_tail != 0 ? end_of_tail : sqlite::folded_through(database_, id);
  return {.id = id,
          .header = row.text(1),
          .snapshot = row.text(2),
          .snapshot_seq = row.integer(3),
          .last_seq = std::max(row.integer(3), logged),
          .ended = row.boolean(4),
          .is_set_aside = log_.is_set_aside(id)};
}

}  // namespace dicehall
