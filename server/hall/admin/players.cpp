#include "common/text/text.hpp"
#include "server/hall/admin/admin.hpp"
#include "server/hall/requests/names.hpp"

namespace dicehall::admin {
namespace {

/// Stamps run ahead of a wall clock that has been set back.
std::int64_t shown(Time stamp, const Services& services) {
  return unix_ms(std::min(stamp, services.environment.wall()));
}

void write_player_fields(JsonWriter& json, Services& services, const Player& player) {
  std::set<Address> addresses;
  for (const ConnectionId id : services.sessions.connections_of(player.id))
    addresses.insert(services.sessions.at(id).address());
  write_fields(json, occupant_of(player));
  json.field("last_seen", shown(player.last_seen, services));
  json.field("banned", services.orders.find(Order::ban, player.id) != nullptr);
  json.field("addresses", std::vector(addresses.begin(), addresses.end()));
}

constexpr std::int64_t reports_per_page = 50;

void write_reports(JsonWriter& json, const Services& services, const std::vector<Report>& reports) {
  json.key("reports").begin_array();
  for (const Report& report : reports) {
    json.begin_object().field("number", report.number).field("time", shown(report.made, services));
    for (const JsonValue body = JsonValue::parse(report.body);
         const auto& [name, value] : body.members())
      json.field(name, value);
    json.end_object();
  }
  json.end_array();
}

/// Gives the places that were too damaged to take the name out of.
Async<std::vector<std::string>> erase_from_store(Request& request, const Player& player) {
  // The journal shares it, since this coroutine may be destroyed while a part is under way.
  const auto unerased = std::make_shared<Unerased>();
  const auto erase_part = [player, unerased](Maintenance& maintenance, std::int64_t from) {
    return maintenance.erase_player(player, from, *unerased);
  };
  for (std::optional<std::int64_t> next = 0; next;) {
    const std::size_t known = unerased->size();
    try {
      next = co_await request.wait_for(request.outbox().maintain(erase_part, *next));
    } catch (const Refusal&) {
      if (unerased->size() == known) throw;
    }
  }
  co_return unerased->names();
}

}  // namespace

Async<Account> known_player(Request& request, const PlayerId& id) {
  auto player = co_await request.look_up(&Queries::player, id);
  if (!player) throw Refusal(ErrorCode::no_such_player, "no player has the id " + in_quotes(id));
  co_return std::move(*player);
}

Reply list_players(Request& request, const JsonValue& message) {
  constexpr std::int64_t players_per_page = 500;
  message.allow_only({"type", "after"});
  const PlayerId after = message.find("after") ? message["after"].text() : "";
  const auto players = co_await request.query(&Queries::players, after, players_per_page);
  JsonWriter json = request.begin_answer("players");
  json.key("players").begin_array();
  for (const Player& player : players) {
    write_player_fields(json.begin_object(), request.services(), player);
    json.end_object();
  }
  json.end_array();
  if (std::ssize(players) == players_per_page) json.field("next", players.back().id);
  request.answer(json);
}

Reply tell_of_player(Request& request, const JsonValue& message) {
  message.allow_only({"type", "player", "sub"});
  PlayerId id;
  if (const auto subject = message.find("sub")) {
    if (message.find("player")) subject->refuse("cannot be given together with `player`");
    const auto found = co_await request.look_up(&Queries::player_with_subject, subject->text());
    if (!found)
      throw Refusal(ErrorCode::no_such_player,
                    "no player has the login " + in_quotes(subject->text()));
    id = found->id;
  } else {
    id = message["player"].text();
  }
  const std::function all_games = [](const std::string& /*game*/) { return true; };
  const Account player = co_await known_player(request, id);
  const auto games = co_await request.query(page_of_history, id, all_games, INT64_MAX);
  const auto reports = co_await request.query(&Queries::reports, id, 0, reports_per_page);
  const auto elsewhere = co_await request.query(&Queries::tables_elsewhere, id);

  JsonWriter json = request.begin_answer("player");
  write_player_fields(json, request.services(), player);
  if (player.signed_up) json.field("signed_up", shown(*player.signed_up, request.services()));
  if (player.has_login) json.field("sub", player.subject);
  if (!player.address.empty()) json.field("last_address", player.address);
  write_fields(json, own_tables(request.rooms().tables_of(id), elsewhere));
  json.key("orders").begin_array();
  for (const Order& order : request.orders().in_force()) {
    if (!order.who.empty() && (order.who == id || order.who == player.address))
      write_order(json, order);
  }
  json.end_array().key("games").begin_array();
  for (const PastGame& game : games) json.value(as_told(game));
  write_reports(json.end_array(), request.services(), reports);
  request.answer(json);
}

Reply rename_player(Request& request, const JsonValue& message) {
  message.allow_only({"type", "player", "name"});
  const PlayerId id = message["player"].text();
  const std::string name = message["name"].text();
  require_fit_name(name, request.settings());
  co_await known_player(request, id);
  give_name(request, id, name);
  answer_done(request);
}

Reply delete_player(Request& request, const JsonValue& message) {
  message.allow_only({"type", "player"});
  const PlayerId id = message["player"].text();
  const Account player = co_await known_player(request, id);
  Outbox& outbox = request.outbox();

  // The token goes first, or the player could come back between being expelled and being erased.
  outbox.write(record::CredentialsRevoked{id});
  co_await request.wait_for(outbox.until_sent());

  request.services().broadcaster.send({Broadcast::Kind::erasure, id});
  co_await request.wait_for(request.services().peers.until_erasures_are_heard());
  const PlayerTables elsewhere = co_await request.look_up(&Queries::tables_elsewhere, id);
  if (!elsewhere.seated.empty() || !elsewhere.invited.empty() || !elsewhere.tournaments.empty())
    throw Refusal::unavailable("the player is still leaving a table");

  const auto unerased = co_await erase_from_store(request, player);
  // A finished table may have been fetched meanwhile.
  request.services().broadcaster.send({Broadcast::Kind::erasure, id});
  request.chronicle().note("player_deleted", "player", id);
  request.services().broadcaster.announce_orders();
  JsonWriter json = request.begin_answer("done");
  if (!unerased.empty()) json.field("unerased", unerased);
  request.answer(json);
}

Reply list_reports(Request& request, const JsonValue& message) {
  message.allow_only({"type", "after"});
  const std::int64_t after = message.find("after") ? message["after"].integer(0) : 0;
  const auto reports =
      co_await request.query(&Queries::reports, PlayerId(), after, reports_per_page);
  JsonWriter json = request.begin_answer("reports");
  write_reports(json, request.services(), reports);
  if (std::ssize(reports) == reports_per_page) json.field("next", reports.back().number);
  request.answer(json);
}

Reply dismiss_report(Request& request, const JsonValue& message) {
  message.allow_only({"type", "report"});
  const std::int64_t number = message["report"].integer(1);
  const bool was_there =
      co_await request.wait_for(request.outbox().maintain(&Maintenance::dismiss_report, number));
  if (!was_there) message["report"].refuse("is not the number of a report");
  answer_done(request);
}

}  // namespace dicehall::admin
