#pragma once

#include "common/crypto/crypto.hpp"
#include "server/store/database.hpp"

namespace dicehall {

/// From the columns number, player, name, seat, text.
inline ChatLine chat_line_at(const sql::Rows& row) {
  const Seat seat{static_cast<std::size_t>(row.integer(3))};
  return {row.integer(0), row.text(1), row.text(2),
          row.is_null(3) ? std::nullopt : std::optional(seat), row.text(4)};
}

/// What a store can be asked. None of it changes anything, and all of it may throw StoreError.
///
/// A query is one function here, which runs on either database.
class Queries {
 public:
  virtual ~Queries() = default;

  virtual sql::Database& database() = 0;

  // Each store keeps the log of updates in its own way, and knows in its own way who holds a table.

  virtual std::optional<StoredTable> table(TableId id) = 0;
  /// Updates `after` + 1 to `last`; fewer if some have been lost, or are being deleted.
  virtual std::vector<std::string> updates(TableId table, Seq after, Seq last) = 0;
  virtual std::set<TableId> tables_set_aside() = 0;
  /// Of the tables that other servers hold, at least. A hall knows its own.
  virtual PlayerTables tables_elsewhere(const PlayerId& /*player*/) { return {}; }
  virtual Listings listings_elsewhere(const ListingQuery& /*query*/) { return {}; }

  // Players.

  std::optional<Account> player(const PlayerId& id) {
    auto row = database().query(
        "SELECT id, name, bot, last_seen, signed_up, address, subject, site_name, NULL FROM players"
        " WHERE id = $1",
        {id});
    // libpq cuts a parameter short at a NUL.
    return row.next() && row.text(0) == id ? std::optional(account_at(row)) : std::nullopt;
  }

  /// Even if the token has ended.
  std::optional<Account> player_with_token(const Bytes32& token_hash) {
    // With a union, SQLite finds a first token even if `credentials` is damaged.
    auto row = database().query(
        "SELECT id, name, bot, last_seen, signed_up, address, subject, site_name, NULL FROM players"
        " WHERE token_hash = $1"
        " UNION ALL SELECT id, name, bot, last_seen, signed_up, address, subject, site_name, ends"
        " FROM credentials CROSS JOIN players WHERE id = player AND hash = $1 AND kind = $2",
        {to_hex(token_hash), credential::token});
    return row.next() ? std::optional(account_at(row)) : std::nullopt;
  }

  std::optional<Account> player_with_subject(const std::string& subject) {
    const auto ids = database().texts("SELECT id FROM players WHERE subject = $1", {subject});
    auto found = ids.empty() ? std::nullopt : player(ids.front());
    return found && found->subject == subject ? found : std::nullopt;
  }

  /// Nothing once their deletion has begun.
  std::optional<std::string> present_name(const PlayerId& id) {
    auto row = database().query(
        "SELECT name FROM players WHERE id = $1"
        " AND (token_hash <> id OR EXISTS (SELECT 1 FROM credentials WHERE player = $1))",
        {id});
    return row.next() ? std::optional(row.text(0)) : std::nullopt;
  }

  /// In the order of their ids.
  std::vector<Player> players(const PlayerId& after, std::int64_t count) {
    auto rows = database().query(
        "SELECT id, name, bot, last_seen FROM players WHERE id > $1 ORDER BY id LIMIT $2",
        {after, count});
    std::vector<Player> players;
    while (rows.next()) players.push_back(player_at(rows));
    return players;
  }

  // Moderation.

  /// Some may have run out.
  std::vector<Order> orders() {
    auto rows = database().query("SELECT kind, who, text, until FROM orders ORDER BY who, kind");
    std::vector<Order> orders;
    while (rows.next())
      orders.push_back({rows.text(0), rows.text(1), rows.text(2), rows.time_or_null(3)});
    return orders;
  }

  /// In the order of their numbers. If `about` is empty, they are about anyone.
  std::vector<Report> reports(const PlayerId& about, std::int64_t after, std::int64_t count) {
    auto rows = database().query(
        "SELECT number, made, player, body FROM reports"
        " WHERE CAST($1 AS text) IN ('', player) AND number > $2 ORDER BY number LIMIT $3",
        {about, after, count});
    std::vector<Report> reports;
    while (rows.next())
      reports.push_back({rows.integer(0), rows.time(1), rows.text(2), rows.text(3)});
    return reports;
  }

  // Ratings.

  Rating rating_of(const PlayerId& player, std::string_view game) {
    auto row = database().query(
        "SELECT rating, deviation, volatility FROM ratings WHERE player = $1 AND game = $2",
        {player, game});
    return row.next() ? Rating{row.real(0), row.real(1), row.real(2)} : Rating{};
  }

  std::vector<Standing> leaderboard(std::string_view game, std::int64_t count) {
    // A cross join has SQLite begin with `ratings`, whose index is in this order.
    auto rows = database().query(
        "SELECT id, name, bot, last_seen, rating, deviation, games FROM ratings CROSS JOIN players"
        " WHERE id = player AND game = $1 ORDER BY rating - 2 * deviation DESC LIMIT $2",
        {game, count});
    std::vector<Standing> board;
    while (rows.next()) {
      Standing next = standing_at(rows);
      const bool is_tied = !board.empty() && board.back().rating.floor() == next.rating.floor();
      next.rank = is_tied ? board.back().rank : std::ssize(board) + 1;
      board.push_back(std::move(next));
    }
    return board;
  }

  /// Nothing for a player who has no rating in that game.
  std::optional<Standing> standing_of(const PlayerId& player, std::string_view game) {
    auto row = database().query(
        "SELECT id, name, bot, last_seen, rating, deviation, games FROM ratings"
        " JOIN players ON id = player WHERE player = $1 AND game = $2",
        {player, game});
    if (!row.next()) return {};
    Standing own = standing_at(row);
    own.rank = database().integer(
        "SELECT 1 + (SELECT coalesce(sum(players), 0) FROM bands WHERE game = $1"
        "  AND band > round(CAST($2 AS float8) / 4)) + count(*) FROM ratings WHERE game = $1"
        " AND rating - 2 * deviation > $2 AND rating - 2 * deviation < $2 + 5"
        " AND round((rating - 2 * deviation) / 4) = round($2 / 4)",
        {game, own.rating.floor()});
    return own;
  }

  // Results.

  std::vector<RatingChange> rating_changes(TableId table) {
    auto rows = database().query(
        "SELECT player, rating_before, rating FROM results WHERE table_id = $1 AND rating NOTNULL",
        {table});
    std::vector<RatingChange> changes;
    while (rows.next()) changes.push_back({rows.text(0), rows.real_or_null(1), rows.real(2)});
    return changes;
  }

  /// Even if the table has expired.
  bool is_in_a_history(TableId table) {
    return database().integer("SELECT 1 FROM results WHERE table_id = $1", {table}) != 0;
  }

  /// Their names, some of which the server may no longer have.
  std::vector<std::string> games_played(const PlayerId& player) {
    return database().texts(
        "WITH RECURSIVE played (game) AS (SELECT min(game) FROM results WHERE player = $1 UNION ALL"
        " SELECT (SELECT min(game) FROM results WHERE player = $1 AND game > played.game) FROM "
        "played"
        " WHERE game IS NOT NULL) SELECT game FROM played WHERE game IS NOT NULL",
        {player});
  }

  /// The latest whose numbers are below `before`.
  std::vector<PastGame> past_games(const PlayerId& player, std::string_view game,
                                   std::int64_t before, std::int64_t count) {
    auto rows = database().query(
        "SELECT number, table_id, ended, game, outcome, against, rating, rating_before FROM results"
        " WHERE player = $1 AND game = $2 AND number < $3 ORDER BY number DESC LIMIT $4",
        {player, game, before, count});
    std::vector<PastGame> games;
    while (rows.next()) {
      games.push_back({rows.integer(0), rows.table(1), rows.time(2), rows.text(3), rows.text(4),
                       rows.text(5), rows.real_or_null(6), rows.real_or_null(7)});
    }
    return games;
  }

  // Tables.

  /// Nothing if there is no such table.
  std::optional<bool> has_ended(TableId id) {
    auto row = database().query("SELECT ended IS NOT NULL FROM tables WHERE id = $1", {id});
    return row.next() ? std::optional(row.boolean(0)) : std::nullopt;
  }

  /// The latest with that key.
  std::optional<TableId> table_with_key(const PlayerId& creator, const std::string& key) {
    // Adding 0 keeps PostgreSQL from walking the index of all numbers.
    auto row = database().query(
        "SELECT id FROM tables"
        " WHERE number = (SELECT max(number + 0) FROM tables WHERE creator = $1 AND key = $2)",
        {creator, key});
    return row.next() ? std::optional(row.table(0)) : std::nullopt;
  }

  /// The latest table of the evening that it begins, or else of its own, unless that is itself.
  std::optional<TableId> latest_after(TableId id) {
    auto row =
        database().query("SELECT creator, coalesce(key, '') FROM tables WHERE id = $1", {id});
    if (!row.next()) return {};
    const PlayerId creator = row.text(0);
    const std::string key = row.text(1);
    auto latest = table_with_key(creator, rematch_key(id));
    if (!latest && key.starts_with('\t')) latest = table_with_key(creator, key);
    return latest != id ? latest : std::nullopt;
  }

  /// Gives each the script that its header names. One that lacks it then cannot be restored.
  void add_scripts(std::span<StoredTable> tables) {
    std::map<std::string, Text> fetched;
    for (StoredTable& stored : tables) {
      // The last, since the game's options come before it.
      constexpr std::string_view key = R"(,"script":")";
      const std::size_t at = stored.header.rfind(key);
      if (at == std::string::npos) continue;
      const auto [entry, is_new] = fetched.try_emplace(stored.header.substr(at + key.size(), 64));
      if (is_new) entry->second = script(entry->first);
      stored.script = entry->second;
    }
  }

  /// The table's last `ChatLine::max_shown` lines, or else those of `speaker`, in order.
  std::vector<ChatLine> chat(TableId table, const std::optional<PlayerId>& speaker) {
    auto rows = database().query(
        "SELECT number, player, name, seat, text FROM chat"
        " WHERE table_id = $1 AND player = coalesce($2, player) ORDER BY number DESC LIMIT $3",
        {table, speaker, ChatLine::max_shown});
    std::vector<ChatLine> lines;
    while (rows.next()) lines.insert(lines.begin(), chat_line_at(rows));
    return lines;
  }

 private:
  Text script(const std::string& hash) try {
    auto row = database().query("SELECT source FROM scripts WHERE hash = $1", {hash});
    return row.next() ? std::make_shared<const std::string>(row.text(0)) : nullptr;
  } catch (const StoreDamage&) {
    return nullptr;
  }

  static Player player_at(const sql::Rows& row) {
    return {row.text(0), row.text(1), row.boolean(2), row.time(3)};
  }

  static Account account_at(const sql::Rows& row) {
    Account account{player_at(row), row.time_or_null(4), row.text(5),
                    row.text(6),    row.text(7),         row.time_or_null(8)};
    account.has_login = !account.subject.empty();
    return account;
  }

  static Standing standing_at(const sql::Rows& row) {
    return {player_at(row), {row.real(4), row.real(5)}, row.integer(6)};
  }
};

/// Damage to a table's chat is no reason to stop its game.
inline void add_chat(Queries& queries, StoredTable& table) try {
  table.chat = queries.chat(table.id, {});
} catch (const StoreDamage&) {
  table.is_chat_damaged = true;
}

}  // namespace dicehall
