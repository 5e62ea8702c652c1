#include "client-cli/contest/arena_tables.hpp"

#include <iostream>

#include "client-cli/table/table_view.hpp"
#include "common/files/text_file.hpp"
#include "common/text/text.hpp"
#include "kit/proofs/proof.hpp"

namespace dicehall::client {

ArenaTables::ArenaTables(Loop& loop, const Account& account, const ArenaPlan& plan)
    : plan_(plan),
      session_(loop, account,
               {.online = [this] { watch_again(); },
                .message =
                    [this](const JsonValue& message) {
                      if (message["type"].text() == "update") follow(message);
                    },
                .notice = [](const std::string& text) { std::cerr << text << '\n'; }}) {}

void ArenaTables::when_ready(std::function<void(const GameDescription&)> begin) {
  session_.once_online([this, begin = std::move(begin)] {
    const GameDescription& game = game_named(session_.catalog(), plan_.game);
    if (game.drop_in || game.min_seats > 2 || game.max_seats < 2)
      throw BadInput("--game: " + game.title + " is not a game for two fixed seats");
    begin(game);
  });
}

void ArenaTables::play(Seat seat, const std::string& strategy,
                       std::function<void(const Conduct&)> done) {
  std::vector<std::optional<std::string>> players(2);
  players.at(seat.index) = printable(plan_.player);
  const auto fields = [&](JsonWriter& json) {
    json.field("game", plan_.game)
        .field("players", players)
        .field("bots", std::vector{strategy})
        .field("private", true);
    json.field("key", fresh_entropy()).optional_field("turn_seconds", plan_.turn_seconds);
  };
  const Game game{.seat = seat, .done = std::move(done)};
  session_.request("create", fields, [this, game](const JsonValue& joined) {
    throw_if_error(joined);
    const std::string& table = joined["table"].text();
    games_.emplace(table, game);
    // A `create` that was sent again may find the game under way.
    if (joined["seq"].integer() != 0) watch_again();
    if (plan_.time_to_arrive.count() != 0)
      session_.loop().after(plan_.time_to_arrive, [this, table] { call_off(table); });
  });
}

void ArenaTables::watch_again() {
  for (const auto& watched : games_) {
    const auto fields = [&](JsonWriter& json) {
      json.field("table", watched.first).field("since", watched.second.seq);
    };
    session_.request("watch", fields, throw_if_error);
  }
}

void ArenaTables::follow(const JsonValue& update) {
  const std::string& table = update["table"].text();
  const auto found = games_.find(table);
  if (found == games_.end() || update["seq"].integer() != found->second.seq + 1) return;
  Game& game = found->second;
  ++game.seq;
  const std::string& status = update["status"].text();
  game.started = game.started || status == "playing";
  if (const auto cause = update.find("cause"); cause && Seat::read((*cause)["seat"]) == game.seat) {
    ++game.bot.moves;
    if (cause->find("timeout")) ++game.bot.timeouts;
  }

  std::optional<Seat> winner;
  for (const JsonValue& event : update["events"].items()) {
    if (event["type"].text() == "unseated" && !event.find("reseated")) {
      game.bot.has_left = true;
      winner = Seat{1 - game.seat.index};
    }
  }
  const auto outcome = TableView::Outcome::of(update);
  if (!winner && outcome && outcome->winners.size() == 1) winner = outcome->winners.front();
  if (winner || status == "over") conclude(table, winner);
}

void ArenaTables::call_off(const std::string& table) {
  if (!games_.contains(table) || games_.at(table).started) return;
  // Leaving calls off a game that has not started. Watching again shows whether it had.
  session_.request(
      "leave", [&](JsonWriter& json) { json.field("table", table); },
      [this](const JsonValue& /*answer*/) { watch_again(); });
}

void ArenaTables::conclude(const std::string& table, std::optional<Seat> winner) {
  Game game = games_.extract(table).mapped();
  using enum Conduct::Result;
  game.bot.result = !game.started ? absent : !winner ? drawn : winner == game.seat ? won : lost;
  game.done(game.bot);
}

}  // namespace dicehall::client
