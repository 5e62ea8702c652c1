#include "server/store/write_record.hpp"

#include <array>

namespace dicehall {
namespace {

/// So that two servers change a player's credentials in turn.
void lock_player(Queries& store, const PlayerId& player) {
  store.database().send("SELECT 1 FROM players WHERE id = $1 FOR NO KEY UPDATE", {player});
}

void add_to_history(Queries& store, const record::Result& result, const record::Result::Share& seat,
                    std::optional<double> rating_before, std::optional<double> rating) {
  store.database().send(
      "INSERT INTO results (player, table_id, ended, game, outcome, against, rating, rating_before,"
      " name) VALUES ($1,$2,$3,$4,$5,$6,$7,$8,$9)",
      {seat.player, result.table, result.ended, result.game, seat.outcome, seat.against, rating,
       rating_before, seat.name});
}

void set_rating(Queries& store, const PlayerId& player, std::string_view game,
                const Rating& rating) {
  store.database().send(
      "INSERT INTO ratings (player, game, rating, deviation, volatility, games)"
      " SELECT id, $2, $3, $4, $5, 1 FROM players WHERE id = $1 ON CONFLICT (player, game)"
      " DO UPDATE SET rating = $3, deviation = $4, volatility = $5, games = ratings.games + 1",
      {player, game, rating.value, rating.deviation, rating.volatility});
}

}  // namespace

void write_record(Queries& store, const record::NewPlayer& record) {
  const Player& player = record.player;
  store.database().send(
      "INSERT INTO players (id, token_hash, name, bot, last_seen, signed_up, address)"
      " VALUES ($1,$2,$3,$4,$5,$5,$6)",
      {player.id, to_hex(record.token_hash), player.name, player.bot, player.last_seen,
       record.address});
}

void write_record(Queries& store, const record::NewCode& code) {
  lock_player(store, code.player);
  if (!store.player_with_token(code.asked_with)) return;
  store.database().send("DELETE FROM credentials WHERE player = $1 AND kind = $2",
                        {code.player, code.kind});
  store.database().send(
      "INSERT INTO credentials (hash, player, kind, made)"
      " SELECT $1, id, $2, $3 FROM players WHERE id = $4 FOR KEY SHARE ON CONFLICT DO NOTHING",
      {to_hex(code.hash), code.kind, code.made, code.player});
}

void write_record(Queries& store, const record::CredentialsRevoked& record) {
  lock_player(store, record.player);
  if (record.except && !store.player_with_token(*record.except)) return;
  const std::string kept = record.except ? to_hex(*record.except) : "";
  store.database().send("UPDATE players SET token_hash = id WHERE id = $1 AND token_hash <> $2",
                        {record.player, kept});
  store.database().send("DELETE FROM credentials WHERE player = $1 AND hash <> $2",
                        {record.player, kept});
  if (!record.except)
    store.database().send("UPDATE players SET subject = NULL WHERE id = $1", {record.player});
}

void write_record(Queries& store, const record::Renamed& record) {
  const sql::Values values{record.player, record.name};
  store.database().send("UPDATE players SET name = $2 WHERE id = $1", values);
  if (record.also_in_chat)
    store.database().send("UPDATE chat SET name = $2 WHERE player = $1", values);
}

void write_record(Queries& store, const record::Script& script) {
  store.database().send("INSERT INTO scripts VALUES ($1,$2) ON CONFLICT DO NOTHING",
                        {script.hash, script.source});
}

void write_record(Queries& store, const record::Said& said) {
  const ChatLine& line = said.line;
  const auto seat = line.seat ? std::optional(line.seat->index) : std::nullopt;
  store.database().send(
      "INSERT INTO chat SELECT id,$2,$3,$4,$5,$6 FROM tables WHERE id = $1 ON CONFLICT DO NOTHING",
      {said.table, line.number, line.player, line.name, seat, line.text});
  store.database().send("DELETE FROM chat WHERE table_id = $1 AND number <= $2",
                        {said.table, line.number - ChatLine::max_stored});
}

/// A game is rated here, inside the commit, so that games that end together each start from the
/// ratings that the last one left.
void write_record(Queries& store, const record::Result& result) {
  if (!result.rated) {
    for (const auto& seat : result.seats) add_to_history(store, result, seat, {}, {});
    return;
  }
  const std::array before{store.rating_of(result.seats.at(0).player, result.game),
                          store.rating_of(result.seats.at(1).player, result.game)};
  for (const std::size_t i : {0, 1}) {
    const auto& seat = result.seats[i];
    const double score = seat.outcome == "drawn" ? 0.5 : static_cast<double>(seat.outcome == "won");
    const Rating after = rate(before[i], std::array{RatedGame{before[1 - i], score}});
    set_rating(store, seat.player, result.game, after);
    add_to_history(store, result, seat, before[i].value, after.value);
  }
}

void write_record(Queries& store, const record::OrderGiven& record) {
  const Order& order = record.order;
  store.database().send(
      "INSERT INTO orders VALUES ($1,$2,$3,$4)"
      " ON CONFLICT (who, kind) DO UPDATE SET text = $3, until = $4",
      {order.who, order.kind, order.text, order.until});
}

void write_record(Queries& store, const record::OrderLifted& record) {
  store.database().send("DELETE FROM orders WHERE who = $1 AND kind = $2",
                        {record.who, record.kind});
}

}  // namespace dicehall
