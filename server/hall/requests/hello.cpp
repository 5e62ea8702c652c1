#include <fmt/format.h>

#include "common/text/text.hpp"
#include "server/hall/requests/handlers.hpp"

namespace dicehall {
namespace {

void refuse_if_banned(const Context& hall, const std::string& who) {
  if (hall.bans.contains(who)) throw Refusal(ErrorCode::banned, "you are banned from this server");
}

void require_password(const Call& call, const std::optional<std::string>& given) {
  Context& hall = call.hall;
  if (hall.settings.password.empty()) return;
  if (!given)
    throw Refusal(ErrorCode::bad_password, "this server is private, and needs a password");
  hall.guesses.require(call.session.address, hall.now);
  if (equal_secrets(*given, hall.settings.password)) return;
  hall.guesses.spend(call.session.address, hall.now);
  throw Refusal(ErrorCode::bad_password, "that is not this server's password");
}

std::vector<TableId> merged(std::set<TableId> elsewhere, const std::vector<TableId>& here) {
  elsewhere.insert(here.begin(), here.end());
  return {elsewhere.begin(), elsewhere.end()};
}

void welcome(const Call& call, Player player, const std::string& token,
             const Places& elsewhere = {}) {
  JsonWriter json = call.begin_answer("welcome");
  json.field("player", player.id).field("name", player.name).field("token", token);
  json.field("bot", player.bot)
      .field("tables", merged(elsewhere.seated, tables_seating(call.hall, player.id)));
  json.field("invitations", merged(elsewhere.invited, tables_inviting(call.hall, player.id)));
  if (const std::string& url = call.hall.settings.public_url; !url.empty())
    json.field("public_url", url);
  const auto entry = std::pair(player.id, call.session.id);
  call.hall.connections_by_player.insert(entry);
  call.session.player = std::move(player);
  call.answer(json, [&hall = call.hall, entry](Session& unanswered) {
    hall.connections_by_player.erase(entry);
    hall.matchmaker.remove(unanswered.id);
    unanswered.player.reset();
  });
}

void sign_up(const Call& call, const std::string& name, bool bot) {
  Context& hall = call.hall;
  require_plain_text("name", name, hall.settings.max_name_characters);
  hall.signups.spend(call.session.address, hall.now);

  const std::string token = to_hex(hall.random());
  const Bytes32 id_bytes = hall.random();
  Player player{"p" + to_hex(std::span(id_bytes).first<10>()), name, bot, hall.now};
  hall.outbox.write(record::NewPlayer{player, sha256(token)});
  welcome(call, std::move(player), token);
}

void come_back(const Call& call, const std::string& token) {
  const auto look_up = [hash = sha256(token)](Store& store) {
    const auto player = store.find_player(hash);
    return std::pair(player, player ? store.places_elsewhere(player->id) : Places{});
  };
  call.after_read(look_up, [token](const Call& resumed, auto found) {
    auto& [player, elsewhere] = found;
    Context& hall = resumed.hall;
    if (!player) {
      hall.guesses.spend(resumed.session.address, hall.now);
      throw Refusal(ErrorCode::bad_token,
                    "the token is unknown or has expired; say hello with a name");
    }
    refuse_if_banned(hall, player->id);
    note_seen(hall, *player);
    welcome(resumed, std::move(*player), token, elsewhere);
  });
}

}  // namespace

void handle(const Call& call, const request::Hello& hello) {
  if (call.session.player) {
    throw Refusal(ErrorCode::bad_request,
                  "this connection has said `hello` already; open another for another player");
  }
  refuse_if_banned(call.hall, call.session.address);
  if (hello.token) {
    come_back(call, *hello.token);
  } else {
    require_password(call, hello.password);
    sign_up(call, hello.name.value_or(""), hello.bot);
  }
}

void require_plain_text(std::string_view field, std::string_view text, std::size_t longest) {
  if (is_plain_text(text, limit_or_endless(longest))) return;
  throw Refusal(ErrorCode::bad_request,
                fmt::format("`{}` must be {} characters, not all blank, with no control or "
                            "direction characters",
                            field, longest != 0 ? fmt::format("1 to {}", longest) : "one or more"));
}

void note_seen(Context& hall, Player& player) {
  // Writing it down seldom keeps a reconnection off the disk.
  if (hall.settings.keep_for != Duration{} &&
      hall.now - player.last_seen < hall.settings.keep_for / 30) {
    return;
  }
  player.last_seen = hall.now;
  hall.outbox.write(record::PlayerSeen{player.id, hall.now});
}

}  // namespace dicehall
