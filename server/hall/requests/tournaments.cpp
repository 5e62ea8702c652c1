#include "server/hall/requests/admission.hpp"
#include "server/hall/requests/entry.hpp"
#include "server/hall/requests/handlers.hpp"
#include "server/hall/requests/opening.hpp"
#include "server/tournaments/report.hpp"

namespace dicehall {
namespace {

void require_organiser(const Request& request, const Room& room, const std::string& deed) {
  if (room.activity->as_tournament().creator() != request.player().id)
    throw Refusal(ErrorCode::illegal_action, "only the tournament's organiser can " + deed);
}

void begin(const Request& request, Room& room) {
  request.rooms().conduct(room, event::Begun{to_hex(request.random()).substr(0, 16)});
}

void enter_tournament(const Request& request, Room& room) {
  const tournaments::Tournament& tournament = room.activity->as_tournament();
  const Player& player = request.player();
  if (tournament.has_entrant(player.id)) return;
  require_login(request.settings(), player, Guests::all);
  if (player.id != room.activity->creator()) request.rooms().require_tournament_allowed(player.id);
  // Coming and going is a way to talk, and each time is stored.
  request.limiter().chats.spend(player.id);
  request.rooms().conduct(room, event::Entered{{player.id, player.name}, player.bot});
  if (tournament.is_ready()) begin(request, room);
}

void take_back(const Request& request, Room& room, const PlayerId& player) {
  require_organiser(request, room, "take an entrant back");
  if (room.activity->as_tournament().has_entrant(player)) return;
  if (reaches_limit(room.activity->seq(), request.settings().updates_per_table))
    throw Refusal(ErrorCode::illegal_action, "the tournament's log has reached the server's limit");
  request.limiter().chats.spend(request.player().id);
  request.rooms().conduct(room, event::Readmitted{player});
}

void answer_with_report(const Request& request, const Room& room,
                        const tournaments::Wanted& wanted) {
  request.answer(
      report_of(room.activity->as_tournament(), wanted, request.services().environment.wall()));
}

void answer_with_report(const Request& request, const Room& room) {
  answer_with_report(request, room, {.games_of = request.player().id, .cross_table = false});
}

}  // namespace

Reply handle(Request& request, const request::CreateTournament& asked) {
  constexpr std::size_t max_name_characters = 60;
  const Player& player = request.player();
  require_login(request.settings(), player, Guests::all);
  request.orders().require_not_muted(request.payer());
  const tournaments::Terms terms(asked, request.settings().game(asked.game),
                                 {player.id, player.name}, request.settings().turn_time.count());
  require_plain_text("name", terms.name, max_name_characters);
  const auto make = [&terms](const Request& organiser, TableId id) {
    organiser.rooms().require_tournament_allowed(terms.organiser.player);
    return std::make_unique<tournaments::Tournament>(id, terms, organiser.random());
  };
  const Opening opening{make, player.id, asked.key};
  const Opened opened = co_await find_or_open(request, opening);
  opened.room->activity->as_tournament();  // The key may be that of a `create`.
  const Entry entry = check_entry(request, *opened.room);
  co_await enter(request, *opened.room, entry, Entrant::spectator);
}

Reply start_tournament(Request& request, Room& room) {
  const Entry entry = check_entry(request, room);
  require_organiser(request, room, "start it");
  begin(request, room);
  co_await enter(request, room, entry, Entrant::spectator);
}

Reply handle(Request& request, const request::Enter& asked) {
  Room& room = co_await request.room(asked.table);
  asked.player ? take_back(request, room, *asked.player) : enter_tournament(request, room);
  answer_with_report(request, room);
}

Reply handle(Request& request, const request::Withdraw& asked) {
  using enum EntrantStatus;
  Room& room = co_await request.room(asked.table);
  const PlayerId player = asked.player.value_or(request.player().id);
  const bool is_own = player == request.player().id;
  if (!is_own) require_organiser(request, room, "remove an entrant");
  if (room.activity->as_tournament().has_entrant(player))
    request.rooms().conduct(room, event::Withdrew{player, is_own ? withdrawn : removed});
  answer_with_report(request, room);
}

Reply handle(Request& request, const request::CallOff& asked) {
  Room& room = co_await request.room(asked.table);
  require_organiser(request, room, "call it off");
  if (!room.activity->over()) request.rooms().call_off(room);
  answer_with_report(request, room);
}

Reply handle(Request& request, const request::Tournament& asked) {
  const Room& room = co_await request.room(asked.table);
  answer_with_report(request, room,
                     {asked.games_of.value_or(request.player().id), asked.cross_table});
}

}  // namespace dicehall
