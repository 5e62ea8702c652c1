// What HTTP asks of a Hall, with no session.

#include "server/games/registry.hpp"
#include "server/hall/hall.hpp"
#include "server/hall/requests/entry.hpp"
#include "server/hall/requests/handlers.hpp"

namespace dicehall {
namespace {

template <class T>
Async<> pass_on(Async<T> work, Hall::Done<T> done) {
  try {
    T result = co_await work;
    done(std::move(result));
  } catch (const Refusal& refusal) {
    done(refusal);
  }
}

Async<Payer> identify(Services& services, Address address, Hall::Credentials credentials) {
  const bool is_private = !services.environment.settings.password.empty();
  // On an open server it matters only to one whose neighbours have guessed too often.
  if (credentials.token && (is_private || services.limiter.is_out_of_guesses({address}))) {
    co_await services.pacer.wait(Pacer::Lane::requests, address, Pacer::usual_bytes);
    const auto player =
        co_await services.outbox.query(&Queries::player_with_token, sha256(*credentials.token));
    if (player && is_private) services.orders.require_not_banned(player->id);
    if (player) co_return Payer{address, player->id};
  }
  co_await require_password(services, address, credentials.password);
  co_return Payer{address};
}

Async<std::string> leaderboard_message(Services& services, Address address, std::string name) {
  const GameType& game = game_type(name);
  co_await services.pacer.wait(Pacer::Lane::requests, address, leaderboard_length * 100);
  const auto standings =
      co_await services.outbox.query(&Queries::leaderboard, game.name, leaderboard_length);
  JsonWriter json;
  write_leaderboard(json.begin_message("leaderboard"), game, standings);
  co_return json.end_object().take();
}

Async<std::vector<std::string>> page_of_log(Services& services, Address address, TableId table,
                                            Seq after, Seq last) {
  co_await services.pacer.wait(Pacer::Lane::downloads, address,
                               (last - after) * Pacer::usual_bytes);
  auto page = co_await services.outbox.query(&Queries::updates, table, after, last);
  services.pacer.book(Pacer::Lane::downloads, address, bytes_beyond_the_usual(page));
  if (std::ssize(page) != last - after) throw damaged_table(table);
  co_return page;
}

Async<Hall::LogStart> start_of_log(Services& services, Payer asker, TableId table) {
  co_await services.pacer.wait(Pacer::Lane::requests, asker.address, 4 * Pacer::usual_bytes);
  const Room* room = services.rooms.find(table);
  const bool is_listed = room != nullptr && room->table.is_listed();
  const auto stored = co_await services.outbox.query(&Queries::table, table);
  if (!stored) co_await refuse_unknown_table(services, asker, table);
  if (!is_listed) services.limiter.require_guesses_left(asker);
  if (!stored->header.ends_with('}')) throw damaged_table(table);
  Hall::LogStart start{stored->header, stored->last_seq};
  // With the count in it, a log that has lost its end does not pass for whole.
  start.header.insert(start.header.size() - 1, ",\"updates\":" + std::to_string(start.last));
  co_return start;
}

/// With what follows its snapshot, since another hall may be playing it.
std::optional<StoredTable> up_to_date(Queries& queries, TableId table) {
  auto stored = queries.table(table);
  if (stored)
    stored->later_updates = queries.updates(table, stored->snapshot_seq, stored->last_seq);
  return stored;
}

std::string render_tournament(const Table& table, Hall::TournamentPage page, std::string games_of,
                              Time wall) {
  const tournaments::Tournament& tournament = tournament_at(table);
  if (page == Hall::TournamentPage::standings_csv) return tournaments::standings_csv(tournament);
  if (page == Hall::TournamentPage::games_csv)
    return tournaments::games_csv(tournament, table.over());
  JsonWriter json;
  write_tournament(json.begin_message("tournament"), table, {std::move(games_of)}, wall);
  return json.end_object().take() + "\n";
}

Async<std::string> page_of_tournament(Services& services, Payer asker, TableId id,
                                      Hall::TournamentPage page, std::string games_of) {
  const Address& address = asker.address;
  co_await services.pacer.wait(Pacer::Lane::downloads, address, 4 * Pacer::usual_bytes);
  services.limiter.require_guesses_left(asker);
  std::string text;
  if (const Room* room = services.rooms.find(id)) {
    text = render_tournament(room->table, page, games_of, services.environment.wall());
    co_await services.outbox.until_sent();
  } else {
    const auto stored = co_await services.outbox.query(up_to_date, id);
    if (!stored) co_await refuse_unknown_table(services, asker, id);
    services.pacer.book(Pacer::Lane::downloads, address,
                        stored->snapshot.size() * (2 + stored->later_updates.size() / 16));
    try {
      text = render_tournament(Table::restore(*stored, {}), page, games_of,
                               services.environment.wall());
    } catch (const StoreError& /*which may quote the dice's key*/) {
      throw damaged_table(id);
    }
  }
  services.pacer.book(Pacer::Lane::downloads, address, text.size());
  co_return text;
}

}  // namespace

void Hall::admit(const Address& address, Credentials credentials, Done<Payer> done) {
  background_.add(pass_on(identify(*services_, address, std::move(credentials)), std::move(done)));
}

void Hall::leaderboard(const Address& address, std::string game, Done<std::string> done) {
  background_.add(
      pass_on(leaderboard_message(*services_, address, std::move(game)), std::move(done)));
}

void Hall::tournament_page(const Payer& asker, TableId table, TournamentPage page,
                           std::string games_of, Done<std::string> done) {
  background_.add(pass_on(page_of_tournament(*services_, asker, table, page, std::move(games_of)),
                          std::move(done)));
}

void Hall::find_log(const Payer& asker, TableId table, Done<LogStart> done) {
  background_.add(pass_on(start_of_log(*services_, asker, table), std::move(done)));
}

void Hall::log_page(const Address& address, TableId table, Seq after, Seq last,
                    Done<std::vector<std::string>> done) {
  const Seq page_end = std::min(last, after + updates_per_page);
  background_.add(
      pass_on(page_of_log(*services_, address, table, after, page_end), std::move(done)));
}

}  // namespace dicehall
