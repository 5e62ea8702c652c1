#include <cmath>

#include "server/games/registry.hpp"
#include "server/hall/requests/handlers.hpp"

namespace dicehall {

Reply handle(Request& request, const request::Queue& asked) {
  const GameType& game = game_type(asked.game);
  if (game.drop_in)
    throw Refusal(ErrorCode::bad_request, "`game` needs no opponent; just `create` a table");
  if (!game.rated)
    throw Refusal(ErrorCode::bad_request,
                  "`game` has no ratings, and so no queue; `create` a table");
  if (asked.house) require_strategy(game, *asked.house, 2, "house");
  request.rooms().require_table_allowed(request.payer());
  const Rating rating =
      co_await request.look_up(&Queries::rating_of, request.player().id, game.name);

  JsonWriter json = request.begin_answer("queued");
  json.field("game", game.name).field("rating", std::llround(rating.value));
  request.answer(json, {Facts::Kind::queued});
  const Player& player = request.player();
  request.services().queue.add({request.connection(), player, &game, rating.value, request.now(),
                                asked.meet_bots.value_or(player.bot), asked.house,
                                request.now() + asked.house_after, request.session().address(),
                                asked.house_turn_time});
}

Reply handle(Request& request, const request::Unqueue& /*asked*/) {
  request.services().queue.remove(request.connection());
  JsonWriter json = request.begin_answer("unqueued");
  request.answer(json, {Facts::Kind::unqueued});
  co_return;
}

}  // namespace dicehall
