// The requests of an operator.

#include <algorithm>
#include <array>

#include "common/text/text.hpp"
#include "server/hall/requests/handlers.hpp"

namespace dicehall {
namespace {

void answer_done(const Request& request) {
  JsonWriter json = request.begin_answer("done");
  request.answer(json);
}

Async<Player> known_player(Request& request, const PlayerId& id) {
  auto player = co_await request.query(&Queries::player, id);
  if (!player) throw Refusal(ErrorCode::no_such_player, "no player has the id " + in_quotes(id));
  co_return std::move(*player);
}

Reply list_all_tables(Request& request, const JsonValue& message) {
  message.allow_only({"type", "after"});
  request::List asked;
  if (const auto after = message.find("after")) asked.after = read_table_id(*after);
  co_await list_tables(request, asked, Shown::all);
}

void write_player(JsonWriter& json, Services& services, const Player& player) {
  std::set<Address> addresses;
  for (const ConnectionId id : services.sessions.connections_of(player.id))
    addresses.insert(services.sessions.at(id).address());
  Occupant::of(player).write_fields(json.begin_object());
  json.field("last_seen", unix_ms(std::min(player.last_seen, services.environment.wall())));
  json.field("banned", services.limiter.bans().contains(player.id));
  json.field("addresses", std::vector(addresses.begin(), addresses.end())).end_object();
}

Reply list_players(Request& request, const JsonValue& message) {
  constexpr std::int64_t players_per_page = 500;
  message.allow_only({"type", "after"});
  const PlayerId after = message.find("after") ? message["after"].text() : "";
  const auto players = co_await request.query(&Queries::players, after, players_per_page);
  JsonWriter json = request.begin_answer("players");
  json.key("players").begin_array();
  for (const Player& player : players) write_player(json, request.services(), player);
  json.end_array();
  if (std::ssize(players) == players_per_page) json.field("next", players.back().id);
  request.answer(json);
}

Reply list_bans(Request& request, const JsonValue& message) {
  message.allow_only({"type"});
  const auto& bans = request.limiter().bans();
  JsonWriter json = request.begin_answer("bans");
  request.answer(json.field("bans", std::vector(bans.begin(), bans.end())));
  co_return;
}

Reply give_up_table(Request& request, TableId table) {
  request.outbox().write(record::GivenUp{table, request.services().environment.stamp()});
  const auto stored = co_await request.query(&Queries::table, table);
  if (stored && !stored->ended) throw Refusal::unavailable("another node is trying the table");
  co_await request.wait_for(request.rooms().recount_set_aside());
  answer_done(request);
}

Reply close_table(Request& request, const JsonValue& message) {
  message.allow_only({"type", "table"});
  const TableId table = read_table_id(message["table"]);
  if (request.rooms().find(table) == nullptr) {
    const auto stored = co_await request.query(&Queries::table, table);
    if (stored && stored->is_set_aside) {
      co_await give_up_table(request, table);
      co_return;
    }
  }
  Room& room = co_await request.room(table);
  request.rooms().publish_change(room, room.table.close("operator", request.now()));
  answer_done(request);
}

void write_ban(const Request& request, record::Ban ban) {
  request.limiter().apply(ban);
  request.outbox().write(std::move(ban));
  request.services().broadcaster.send({Broadcast::Kind::bans_changed});
  answer_done(request);
}

/// Nothing if `who` is no IP address, and so should be a player's id.
std::optional<Address> read_banned_address(const JsonValue& message) {
  message.allow_only({"type", "who"});
  const auto address = IpAddress::parse(message["who"].text());
  if (address && !address->is_one_customer())
    message["who"].refuse("must be one address, not a network");
  return address ? std::optional(address->counted()) : std::nullopt;
}

Reply ban(Request& request, const JsonValue& message) {
  const auto address = read_banned_address(message);
  const std::string who = address.value_or(message["who"].text());
  if (!address) co_await known_player(request, who);
  write_ban(request, {who});
}

Reply unban(Request& request, const JsonValue& message) {
  const std::string who = read_banned_address(message).value_or(message["who"].text());
  if (!request.limiter().bans().contains(who)) message["who"].refuse("is not banned");
  write_ban(request, {.who = who, .lifted = true});
  co_return;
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

Reply delete_player(Request& request, const JsonValue& message) {
  message.allow_only({"type", "player"});
  const PlayerId id = message["player"].text();
  const Player player = co_await known_player(request, id);
  Outbox& outbox = request.outbox();

  // The token goes first, or the player could come back between being expelled and being erased.
  outbox.write(record::CredentialsRevoked{id});
  co_await request.wait_for(outbox.until_sent());

  request.services().broadcaster.send({Broadcast::Kind::erasure, id});
  const PlayerTables elsewhere = co_await request.query(&Queries::tables_elsewhere, id);
  if (!elsewhere.seated.empty() || !elsewhere.invited.empty() || !elsewhere.tournaments.empty())
    throw Refusal::unavailable("the player is still leaving a table");

  const auto unerased = co_await erase_from_store(request, player);
  JsonWriter json = request.begin_answer("done");
  if (!unerased.empty()) json.field("unerased", unerased);
  request.answer(json);
}

Reply send_notice(Request& request, const JsonValue& message) {
  constexpr std::size_t max_characters = 500;
  message.allow_only({"type", "text"});
  const std::string text = message["text"].text();
  require_plain_text("text", text, max_characters);
  JsonWriter json;
  json.begin_message("notice").field("text", text).end_object();
  request.services().broadcaster.send({.kind = Broadcast::Kind::notice, .text = json.take()});
  answer_done(request);
  co_return;
}

struct AdminCommand {
  std::string_view type;
  Reply (*serve)(Request&, const JsonValue&);
};

constexpr std::array admin_commands{
    AdminCommand{"tables", list_all_tables},
    AdminCommand{"players", list_players},
    AdminCommand{"bans", list_bans},
    AdminCommand{"close", close_table},
    AdminCommand{"ban", ban},
    AdminCommand{"unban", unban},
    AdminCommand{"delete", delete_player},
    AdminCommand{"notice", send_notice},
};

}  // namespace

Reply administer(Request& request, const JsonValue& message) {
  const JsonValue type = message["type"];
  const auto* command = std::ranges::find(admin_commands, type.text(), &AdminCommand::type);
  if (command == admin_commands.end()) type.refuse("is no request of an operator");
  return command->serve(request, message);
}

}  // namespace dicehall
