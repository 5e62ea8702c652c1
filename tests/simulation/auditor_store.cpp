// What the auditor checks in the store, once the servers have stopped.

#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "server/shelf/shelf.hpp"
#include "tests/simulation/auditor.hpp"
#include "tools/replay/replay.hpp"

namespace dicehall::simulation {
namespace {

/// Follows each balance through the events alone, and compares it with the state.
void check_credits(const JsonValue& header, const std::vector<std::string>& updates) {
  constexpr std::int64_t cap = 1'000'000'000;
  const bool top_up = header["options"]["top_up"].boolean();
  std::vector<std::pair<std::string, std::int64_t>> seats;
  std::map<std::string, std::int64_t> departed;
  for (const JsonValue& seat : header["seats"].items()) {
    seats.emplace_back(seat.is_null() ? "" : seat["player"].text(), 10);
  }
  for (const std::string& text : updates) {
    const JsonValue update = JsonValue::parse(text);
    for (const JsonValue& event : update["events"].items()) {
      if (!event.find("seat")) continue;
      auto& [player, credits] = seats.at(Seat::read(event["seat"]).index);
      const std::string& type = event["type"].text();
      if (type == "seated") player = event["player"].text();
      if (type == "seated") credits = departed.contains(player) ? departed[player] : 10;
      if (type == "unseated" && !top_up) departed[player] = credits;
      if (type == "reset") credits = 10;
      if (type == "credits_added") credits += event["amount"].integer();
      if (type == "settled") {
        credits = std::min(cap, credits + event["paid"].integer() - event["staked"].integer());
      }
    }
    const auto shown = update["state"]["seats"].items();
    for (std::size_t i = 0; i < shown.size(); ++i) {
      promise(shown[i].is_null() || shown[i]["credits"].integer() == seats[i].second,
              "credits add up", text);
    }
  }
}

/// How a rated game came out for a player; nothing if it has not, or is not theirs.
std::optional<std::string_view> rated_outcome(const JsonValue& header, const JsonValue& last_update,
                                              const PlayerId& player) {
  if (!header["rated"].boolean()) return {};
  const auto seats = header["seats"].items();
  promise(seats.size() == 2 && seats[0]["player"].text() != seats[1]["player"].text(),
          "a rated game is between two players", header.dump());
  if (seats[0]["player"].text() != player && seats[1]["player"].text() != player) return {};
  const auto outcome = last_update.find("outcome");
  if (!outcome || !read_as<message::Outcome>(*outcome).is_decided()) return {};
  if ((*outcome)["winners"].items().size() != 1) return "drawn";
  const Seat winner = Seat::read((*outcome)["winners"].items().front());
  return seats.at(winner.index)["player"].text() == player ? "won" : "lost";
}

/// Of every game, the earliest first.
std::vector<PastGame> history_of(Queries& store, const PlayerId& player) {
  std::vector<PastGame> all;
  for (const GameType* game : Shelf::built_in()->types())
    std::ranges::move(store.past_games(player, game->name, INT64_MAX, INT64_MAX),
                      std::back_inserter(all));
  std::ranges::sort(all, {}, &PastGame::number);
  return all;
}

}  // namespace

void Auditor::check_store() {
  // A match may have been made, and forfeited, without anyone hearing of it.
  for (const PlayerId& player : players()) {
    for (const PastGame& game : history_of(store_, player)) announced_[game.table];
  }
  std::map<TableId, Log> logs;
  for (const auto& [table, updates] : announced_) logs[table] = check_log(table);
  for (const auto& [player, known] : players_) {
    if (!is_being_deleted(player)) check_results(player, logs);
    promise(known.standing != Standing::deleted ||
                (!store_.player(player) && !store_.player_with_token(sha256(known.token)) &&
                 history_of(store_, player).empty()),
            "a deleted player is gone", player);
  }
  run_.totals["actions"] = actions_;
}

Auditor::Log Auditor::check_log(TableId table) {
  const StoredTable stored = store_.table(table).value();
  Log log{stored.first_line(), store_.updates(table, 0, stored.last_seq)};
  for (const auto& [seq, text] : announced_.at(table)) {
    promise(seq <= std::ssize(log.updates) && are_the_same(log.updates[seq - 1], text),
            "no announced update is lost", table.to_string());
  }
  for (const std::string& text : log.updates) {
    const auto cause = JsonValue::parse(text).find("cause");
    if (const auto id = cause ? cause->find("id") : std::nullopt)
      promise(applied_.insert(id->integer()).second, "no action is applied twice", text);
  }
  const std::string whole = fmt::format("{}\n{}", log.header, fmt::join(log.updates, "\n"));
  replay_log(table.to_string(), whole);
  check_cups_told(table, log);
  for (const auto& [player, known] : players_) {
    for (const std::string& name : known.names) {
      promise(known.standing != Standing::deleted ||
                  (whole + stored.snapshot).find(name) == std::string::npos,
              "a deleted player's name is in no log",
              fmt::format("{}\n{}\n{}", name, whole, stored.snapshot));
    }
  }
  const JsonValue header = JsonValue::parse(log.header);
  if (header["game"].text() == "chuck") check_credits(header, log.updates);
  if (header["game"].text() == "tournament") check_tournament(table, log);
  if (const auto fixture = header.find("fixture")) {
    const TableId tournament = TableId::read((*fixture)["tournament"]);
    const auto updates = store_.updates(tournament, 0, store_.table(tournament).value().last_seq);
    promise(std::ranges::count_if(updates,
                                  [&](const std::string& text) {
                                    return text.find(table.to_string()) != std::string::npos;
                                  }) == 1,
            "a tournament knows of each of its games", table.to_string());
  }
  return log;
}

/// It is called after a calm, so the scoring has had its time.
void Auditor::check_tournament(TableId table, const Log& log) {
  std::map<std::int64_t, TableId> under_way;
  std::set<std::int64_t> scored;
  for (const std::string& text : log.updates) {
    const JsonValue event = JsonValue::parse(text)["events"].items().at(0);
    const std::string& type = event["type"].text();
    if (type == "paired") under_way[event["game"].integer()] = TableId::read(event["table"]);
    if (type != "scored") continue;
    ++run_.totals["tournament games"];
    const auto game = under_way.extract(event["game"].integer());
    promise(game && scored.insert(game.key()).second, "a tournament's game counts once", text);
    const Seq last = store_.table(game.mapped()).value().last_seq;
    const JsonValue ending = JsonValue::parse(store_.updates(game.mapped(), last - 1, last).at(0));
    const auto winners = ending["outcome"]["winners"].integers();
    promise(event["reason"] == ending["outcome"]["reason"] &&
                (winners.size() != 1 || event["points"].items().at(winners[0]).real() == 1),
            "a tournament's game counts as it ended", text);
  }
  const auto outcome =
      log.updates.empty() ? std::nullopt : JsonValue::parse(log.updates.back()).find("outcome");
  if (outcome && (*outcome)["reason"].text() == "finished") ++run_.totals["finished tournaments"];
  for (const auto& [number, game] : under_way) {
    promise(outcome || !ended_before_the_calm_.contains(game), "a game that has ended is scored",
            table.to_string() + " " + game.to_string());
  }
}

void Auditor::check_results(const PlayerId& player, const std::map<TableId, Log>& logs) {
  std::map<TableId, std::string_view> due;
  for (const auto& [table, log] : logs) {
    if (log.updates.empty()) continue;
    const auto outcome =
        rated_outcome(JsonValue::parse(log.header), JsonValue::parse(log.updates.back()), player);
    if (outcome) due[table] = *outcome;
  }
  std::map<std::string, Rating> ratings;
  for (const PastGame& game : history_of(store_, player)) {
    if (!game.rating) continue;
    double& rating = ratings[game.game].value;
    promise(game.rating_before == rating, "a game starts from its own kind's last rating", player);
    check_ratings_told(game, JsonValue::parse(logs.at(game.table).header), player);
    ++run_.totals["ratings"];
    const auto outcome = due.extract(game.table);
    promise(outcome && outcome.mapped() == game.outcome, "a game is rated once, as it ended",
            game.table.to_string());
    promise(game.outcome == "drawn" || (*game.rating > rating) == (game.outcome == "won"),
            "a win raises a rating, and a loss lowers it", player);
    rating = *game.rating;
  }
  promise(due.empty(), "every rated game is rated", player);
  for (const GameType* game : Shelf::built_in()->types()) {
    promise(store_.rating_of(player, game->name).value == ratings[game->name].value,
            "a rating is that after the last game", player);
  }
}

void Auditor::note_ratings(const JsonValue& message) {
  ratings_told_.emplace(TableId::read(message["table"]), message["ratings"]);
}

void Auditor::check_ratings_told(const PastGame& game, const JsonValue& header,
                                 const PlayerId& player) const {
  const auto told = ratings_told_.find(game.table);
  if (told == ratings_told_.end()) return;
  for (const JsonValue& change : told->second.items()) {
    if (header["seats"].items().at(change["seat"].integer())["player"].text() != player) continue;
    promise(change["before"].integer() == std::llround(*game.rating_before) &&
                change["after"].integer() == std::llround(*game.rating),
            "the ratings that are told are those that are kept", change.dump());
  }
}

}  // namespace dicehall::simulation
