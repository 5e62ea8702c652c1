#include "client-cli/contest/arena_tables.hpp"

#include "common/text/text.hpp"
#include "kit/proofs/proof.hpp"
#include "protocol/events.hpp"

namespace dicehall::client {

ArenaTables::ArenaTables(Session& session, const ArenaPlan& plan) : plan_(plan), channel_(session) {
  channel_.on_online([this] { watch_again(); });
  channel_.on<message::Update>([this](const message::Update& update) { follow(update); });
}

void ArenaTables::play(Seat seat, const std::string& strategy,
                       std::function<void(const Conduct&)> done) {
  request::Create create{.game = plan_.game,
                         .private_ = true,
                         .turn_seconds = plan_.turn_seconds,
                         .key = CreationKey{fresh_entropy()}};
  create.bots.push_back(strategy);
  create.players.resize(2);
  create.players.at(seat.index) = printable(plan_.player);
  const Game game{.seat = seat, .done = std::move(done)};
  channel_.ask<message::Joined>(create, [this, game](const message::Joined& joined) {
    const TableId table = joined.table;
    games_.emplace(table, game);
    // A `create` that was sent again may find the game under way.
    if (joined.seq != 0) watch_again();
    if (plan_.time_to_arrive.count() != 0)
      channel_.after(plan_.time_to_arrive, [this, table] { call_off(table); });
  });
}

void ArenaTables::watch_again() {
  for (const auto& [table, game] : games_)
    channel_.ask<JsonValue>(request::Watch{{table}, {.since = game.seq}}, unheeded);
}

void ArenaTables::follow(const message::Update& update) {
  const auto found = games_.find(update.table);
  if (found == games_.end() || update.seq != found->second.seq + 1) return;
  Game& game = found->second;
  ++game.seq;
  game.started = game.started || update.status == Status::playing;
  if (update.cause && update.cause->seat == game.seat) {
    ++game.bot.moves;
    if (update.cause->timeout) ++game.bot.timeouts;
  }

  std::optional<Seat> winner;
  for (const JsonValue& happened : update.events) {
    if (const auto left = read_if<event::Unseated>(happened); left && !left->reseated) {
      game.bot.has_left = true;
      winner = Seat{1 - game.seat.index};
    }
  }
  const auto& outcome = update.outcome;
  if (!winner && outcome && outcome->winners.size() == 1) winner = outcome->winners.front();
  if (winner || update.status == Status::over) conclude(update.table, winner);
}

void ArenaTables::call_off(TableId table) {
  if (!games_.contains(table) || games_.at(table).started) return;
  // Leaving calls off a game that has not started. Watching again shows whether it had.
  const auto look = [this](const auto& /*answer*/) { watch_again(); };
  channel_.ask<JsonValue>(request::Leave{{table}}, look, look);
}

void ArenaTables::conclude(TableId table, std::optional<Seat> winner) {
  Game game = games_.extract(table).mapped();
  using enum Conduct::Result;
  game.bot.result = !game.started ? absent : !winner ? drawn : winner == game.seat ? won : lost;
  game.done(game.bot);
}

}  // namespace dicehall::client
