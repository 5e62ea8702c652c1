#include <cmath>

#include "server/hall/requests/handlers.hpp"

namespace dicehall {

void write_leaderboard(JsonWriter& json, const std::vector<Standing>& standings) {
  json.key("players").begin_array();
  for (const auto& [player, rating, games] : standings) {
    Occupant::of(player).write_fields(json.begin_object());
    json.field("rating", std::llround(rating.value))
        .field("deviation", std::llround(rating.deviation));
    json.field("games", games).end_object();
  }
  json.end_array();
}

void handle(const Call& call, const request::Leaderboard&) {
  call.after_read([](Store& store) { return store.leaderboard(leaderboard_length); },
                  [](const Call& resumed, const std::vector<Standing>& standings) {
                    JsonWriter json = resumed.begin_answer("leaderboard");
                    write_leaderboard(json, standings);
                    resumed.answer(json);
                  });
}

void handle(const Call& call, const request::History& history) {
  static constexpr std::int64_t games_per_page = 50;
  call.after_read([player = call.player().id, before = history.before.value_or(INT64_MAX)](
                      Store& store) { return store.past_games(player, before, games_per_page); },
                  [](const Call& resumed, const std::vector<PastGame>& games) {
                    JsonWriter json = resumed.begin_answer("history");
                    json.key("games").begin_array();
                    for (const PastGame& game : games) {
                      json.begin_object().field("table", game.table).field("game", game.game);
                      json.field("ended", unix_ms(game.ended))
                          .field("result", game.outcome)
                          .key("against")
                          .raw(game.against);
                      if (game.rating) json.field("rating", std::llround(*game.rating));
                      json.end_object();
                    }
                    json.end_array();
                    if (std::ssize(games) == games_per_page)
                      json.field("next", games.back().number);
                    resumed.answer(json);
                  });
}

}  // namespace dicehall
