// The requests of an operator.

#include <algorithm>
#include <array>

#include "common/text/text.hpp"
#include "server/hall/bulletin.hpp"
#include "server/hall/requests/handlers.hpp"

namespace dicehall {
namespace {

void answer_done(const Call& call) {
  JsonWriter json = call.begin_answer("done");
  call.answer(json);
}

/// Goes on with `then(call, player)`, unless there is no such player.
template <class Then>
void with_player(const Call& call, const PlayerId& id, Then then) {
  call.after_read([id](Store& store) { return store.find_player(id); },
                  [id, then](const Call& resumed, const std::optional<Player>& player) {
                    if (!player)
                      throw Refusal(ErrorCode::no_such_player,
                                    "no player has the id " + in_quotes(id));
                    then(resumed, *player);
                  });
}

void list_tables(const Call& call, const JsonValue& message) {
  message.allow_only({"type", "after"});
  const auto after = message.find("after");
  answer_with_tables(call, {.after = after ? std::optional(read_table_id(*after)) : std::nullopt},
                     Shown::all);
}

void write_player(JsonWriter& json, const Context& hall, const Player& player) {
  std::set<Address> addresses;
  for (const ConnectionId id : hall.connections_of(player.id))
    addresses.insert(hall.sessions.at(id).address);
  Occupant::of(player).write_fields(json.begin_object());
  json.field("last_seen", unix_ms(player.last_seen)).field("banned", hall.bans.contains(player.id));
  json.field("addresses", std::vector(addresses.begin(), addresses.end())).end_object();
}

void list_players(const Call& call, const JsonValue& message) {
  static constexpr std::int64_t players_per_page = 500;
  message.allow_only({"type", "after"});
  const auto after = message.find("after");
  call.after_read([after = after ? after->text() : ""](
                      Store& store) { return store.players(after, players_per_page); },
                  [](const Call& resumed, const std::vector<Player>& players) {
                    JsonWriter json = resumed.begin_answer("players");
                    json.key("players").begin_array();
                    for (const Player& player : players) write_player(json, resumed.hall, player);
                    json.end_array();
                    if (std::ssize(players) == players_per_page)
                      json.field("next", players.back().id);
                    resumed.answer(json);
                  });
}

void list_bans(const Call& call, const JsonValue& message) {
  message.allow_only({"type"});
  JsonWriter json = call.begin_answer("bans");
  call.answer(json.field("bans", std::vector(call.hall.bans.begin(), call.hall.bans.end())));
}

void close_table(const Call& call, const JsonValue& message) {
  message.allow_only({"type", "table"});
  struct Close {
    TableId table;
  };
  call.at_table(
      Close{read_table_id(message["table"])}, [](const Call& resumed, Room& room, Close /*close*/) {
        resumed.hall.rooms.publish_change(room, room.table.close("operator", resumed.hall.now));
        answer_done(resumed);
      });
}

void write_ban(const Call& call, record::Ban ban) {
  call.hall.outbox.write(std::move(ban));
  post_bulletin(call.hall, {Bulletin::Kind::bans_changed});
  answer_done(call);
}

/// Nothing if `who` is no IP address, and so should be a player's id.
std::optional<Address> read_banned_address(const JsonValue& message) {
  message.allow_only({"type", "who"});
  const auto address = IpAddress::parse(message["who"].text());
  if (address && !address->is_one_customer())
    message["who"].refuse("must be one address, not a network");
  return address ? std::optional(address->counted()) : std::nullopt;
}

void ban(const Call& call, const JsonValue& message) {
  if (const auto address = read_banned_address(message)) {
    write_ban(call, {*address});
    return;
  }
  with_player(call, message["who"].text(),
              [](const Call& resumed, const Player& player) { write_ban(resumed, {player.id}); });
}

void unban(const Call& call, const JsonValue& message) {
  const std::string who = read_banned_address(message).value_or(message["who"].text());
  if (!call.hall.bans.contains(who)) message["who"].refuse("is not banned");
  write_ban(call, {.who = who, .lifted = true});
}

void go_on_erasing(const Call& call, const Player& player, std::int64_t from) {
  call.after_read([=](Store& store) { return store.erase_player(player, from); },
                  [player](const Call& resumed, std::optional<std::int64_t> next) {
                    if (next) {
                      go_on_erasing(resumed, player, *next);
                    } else {
                      answer_done(resumed);
                    }
                  });
}

void erase_once_gone(const Call& call, const Player& player) {
  post_bulletin(call.hall, {Bulletin::Kind::erasure, player.id});
  call.after_read([player](Store& store) { return store.places_elsewhere(player.id); },
                  [player](const Call& resumed, const Places& elsewhere) {
                    if (!elsewhere.seated.empty())
                      throw Refusal::unavailable("the player is still leaving a table");
                    go_on_erasing(resumed, player, 0);
                  });
}

void delete_player(const Call& call, const JsonValue& message) {
  message.allow_only({"type", "player"});
  // The token goes first, or the player could come back between being expelled and being erased.
  const std::string& id = message["player"].text();
  with_player(call, id, [](const Call& resumed, const Player& player) {
    resumed.hall.outbox.write(record::TokenRevoked{player.id});
    with_player(resumed, player.id, erase_once_gone);
  });
}

void send_notice(const Call& call, const JsonValue& message) {
  constexpr std::size_t max_characters = 500;
  message.allow_only({"type", "text"});
  const std::string& text = message["text"].text();
  require_plain_text("text", text, max_characters);
  JsonWriter json;
  json.begin_message("notice").field("text", text).end_object();
  post_bulletin(call.hall, {.kind = Bulletin::Kind::notice, .text = json.take()});
  answer_done(call);
}

struct AdminCommand {
  std::string_view type;
  void (*serve)(const Call&, const JsonValue&);
};

constexpr std::array admin_commands{
    AdminCommand{"tables", list_tables},
    AdminCommand{"players", list_players},
    AdminCommand{"bans", list_bans},
    AdminCommand{"close", close_table},
    AdminCommand{"ban", ban},
    AdminCommand{"unban", unban},
    AdminCommand{"delete", delete_player},
    AdminCommand{"notice", send_notice},
};

}  // namespace

void administer(const Call& call, const JsonValue& message) {
  const JsonValue type = message["type"];
  const auto* command = std::ranges::find(admin_commands, type.text(), &AdminCommand::type);
  if (command == admin_commands.end()) type.refuse("is no request of an operator");
  command->serve(call, message);
}

}  // namespace dicehall
