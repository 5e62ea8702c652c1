#include "client-cli/contest/referee.hpp"

#include <iostream>

#include "client-cli/table/table_view.hpp"
#include "common/files/text_file.hpp"
#include "common/proofs/proof.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {

Referee::Referee(Loop& loop, const Account& account, const Terms& terms,
                 std::function<void(const JsonValue&)> other_message)
    : loop_(loop),
      terms_(terms),
      session_(loop, account,
               {.online = [this] { watch_again(); },
                .message =
                    [this, other_message = std::move(other_message)](const JsonValue& message) {
                      message["type"].text() == "update" ? follow(message) : other_message(message);
                    },
                .notice = [](const std::string& text) { std::cerr << text << '\n'; }}) {}

void Referee::when_ready(std::function<void(const GameDescription&)> begin) {
  session_.once_online([this, begin = std::move(begin)] {
    const GameDescription& game = game_named(session_.catalog(), terms_.game);
    if (game.drop_in || game.min_seats > 2 || game.max_seats < 2)
      throw BadInput("--game: " + game.title + " is not a game for two fixed seats");
    begin(game);
  });
}

void Referee::play(const std::array<Side, 2>& sides, std::function<void(const Result&)> done) {
  std::vector<std::optional<std::string>> players;
  std::vector<std::string> bots;
  for (const Side& side : sides) {
    players.push_back(side.is_house ? std::nullopt : std::optional(printable(side.id)));
    if (side.is_house) bots.push_back(printable(side.id));
  }
  const auto fields = [&](JsonWriter& json) {
    json.field("game", terms_.game)
        .field("players", players)
        .field("bots", bots)
        .field("private", true);
    json.field("key", fresh_entropy()).optional_field("turn_seconds", terms_.turn_seconds);
  };
  const Game game{.present = {sides[0].is_house, sides[1].is_house}, .done = std::move(done)};
  session_.request("create", fields, [this, game](const JsonValue& joined) {
    throw_if_error(joined);
    const std::string& table = joined["table"].text();
    games_.emplace(table, game);
    // A `create` that was sent again may find the game under way.
    if (joined["seq"].integer() != 0) watch_again();
    if (terms_.time_to_arrive.count() != 0)
      loop_.after(terms_.time_to_arrive, [this, table] { call_off(table); });
  });
}

void Referee::watch_again() {
  const auto watch = [&](const std::string& table, std::int64_t since) {
    session_.request(
        "watch", [&](JsonWriter& json) { json.field("table", table).field("since", since); },
        throw_if_error);
  };
  for (const auto& [table, game] : games_) watch(table, game.seq);
  if (also_watched_) watch(*also_watched_, 0);
}

void Referee::follow(const JsonValue& update) {
  const std::string& table = update["table"].text();
  const auto found = games_.find(table);
  if (found == games_.end() || update["seq"].integer() != found->second.seq + 1) return;
  Game& game = found->second;
  ++game.seq;
  const std::string& status = update["status"].text();
  game.started = game.started || status == "playing";
  if (const auto cause = update.find("cause")) {
    Conduct& mover = game.result.at(Seat::read((*cause)["seat"]).index);
    ++mover.moves;
    if (cause->find("timeout")) ++mover.timeouts;
  }

  std::optional<Seat> winner;
  for (const JsonValue& event : update["events"].items()) {
    const std::string& type = event["type"].text();
    if (type == "seated") game.present.at(Seat::read(event["seat"]).index) = true;
    // The first release sends no outcome.
    if (type == "won" && !update.find("outcome")) winner = Seat::read(event["seat"]);
    if (type == "unseated" && !event.find("reseated")) {
      const auto leaver = event["seat"].integer<std::size_t>(0, 1);
      game.result.at(leaver).has_left = true;
      winner = Seat{1 - leaver};
    }
  }
  const auto outcome = TableView::Outcome::of(update);
  if (!winner && outcome && outcome->winners.size() == 1) winner = outcome->winners.front();
  if (winner || status == "over") conclude(table, winner);
}

void Referee::call_off(const std::string& table) {
  if (!games_.contains(table) || games_.at(table).started) return;
  // Leaving calls off a game that has not started. Watching again shows whether it had.
  session_.request(
      "leave", [&](JsonWriter& json) { json.field("table", table); },
      [this](const JsonValue& /*answer*/) { watch_again(); });
}

void Referee::conclude(const std::string& table, std::optional<Seat> winner) {
  Game game = games_.extract(table).mapped();
  for (const Seat seat : first_seats(2)) {
    Verdict& verdict = game.result.at(seat.index).verdict;
    if (!game.started) {
      verdict = game.present.at(seat.index) ? Verdict::won : Verdict::absent;
    } else if (winner) {
      verdict = winner == seat ? Verdict::won : Verdict::lost;
    } else {
      verdict = Verdict::drawn;
    }
  }
  game.done(game.result);
}

}  // namespace dicehall::client
