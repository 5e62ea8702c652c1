#include "server/games/registry.hpp"
#include "server/hall/requests/admission.hpp"
#include "server/hall/requests/handlers.hpp"

namespace dicehall {

Reply handle(Request& request, const request::Queue& asked) {
  require_login(request.settings(), request.player(), Guests::all);
  const GameType& game = request.settings().game(asked.game);
  if (game.drop_in)
    throw Refusal(ErrorCode::bad_request, "`game` needs no opponent; just `create` a table");
  if (!game.rated)
    throw Refusal(ErrorCode::bad_request,
                  "`game` has no ratings, and so no queue; `create` a table");
  if (asked.house) require_strategy(game, *asked.house, 2, "house");
  request.rooms().require_table_allowed(request.payer());
  const Rating rating =
      co_await request.look_up(&Queries::rating_of, request.player().id, game.name);

  request.answer(message::Queued{game.name, rounded(rating.value)});
  const Player& player = request.player();
  request.services().queue.add({request.connection(), player, &game, rating.value, request.now(),
                                asked.bots.value_or(player.bot), asked.house,
                                request.now() + std::chrono::seconds(asked.house_after_seconds),
                                request.session().address(),
                                std::optional<std::chrono::seconds>(asked.house_turn_seconds)});
}

Reply handle(Request& request, const request::Unqueue& /*asked*/) {
  request.services().queue.remove(request.connection());
  request.answer(message::Unqueued{});
  co_return;
}

}  // namespace dicehall
