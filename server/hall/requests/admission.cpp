#include "server/hall/requests/admission.hpp"

#include <boost/algorithm/string/trim.hpp>
#include <fmt/ranges.h>

#include "common/text/text.hpp"
#include "server/hall/requests/handlers.hpp"
#include "server/hall/requests/names.hpp"

namespace dicehall {
namespace {

/// A site knows nothing of our limits, and its users cannot mend their names here. Nothing if no
/// fit name can be made of it.
std::optional<std::string> name_from_site(std::string_view given,
                                          const HallSettings& settings) try {
  std::u32string characters =
      code_points(fmt::format("{}", fmt::join(split(given, "\t\r\n"), " ")));
  std::erase_if(characters, [](char32_t one) { return !is_printable(to_utf8(one), 1); });
  std::string name;
  for (const char32_t one : characters.substr(0, limit_or_endless(settings.max_name_characters)))
    name += to_utf8(one);
  boost::trim(name);
  require_fit_name(name, settings);
  return name;
} catch (const Refusal& /*unfit*/) {
  return {};
}

/// Only a new name is taken, so one from the operator stands until the site's changes.
void follow_the_site(const Request& request, Account& player, const std::string& name) {
  const Payer speaker{.address = request.session().address(), .player = player.id};
  const bool is_muted = request.orders().mute_of(speaker) != nullptr;
  if (player.site_name == name || is_muted || request.limiter().chats.is_used_up(player.id)) return;
  request.limiter().chats.spend(player.id);
  player.site_name = name;
  give_name(request, player.id, name);
}

/// A login's token ends in a mark of the site's key, so that a new key ends every login.
std::string marked(const std::string& token, const LoginSite& site) {
  const std::string random_part = token.substr(0, 48);
  return random_part + to_hex(sha256(random_part + site.key)).substr(0, 16);
}

[[noreturn]] void ask_for_login(const HallSettings& settings, const std::string& why) {
  const std::string& url = settings.login_site.url;
  throw Refusal(ErrorCode::login_required,
                why + "; sign in " + (url.empty() ? "through this server's site" : "at " + url));
}

}  // namespace

Player new_player(const Request& request, const std::string& name, bool is_bot) {
  request.limiter().signups.spend(request.session().address());
  const Bytes32 id_bytes = request.random();
  return {"p" + to_hex(std::span(id_bytes).first<10>()), name, is_bot,
          request.services().environment.stamp()};
}

Async<std::string> token_for_login(Request& request, const std::string& jwt, bool is_bot) {
  const Environment& environment = request.services().environment;
  const LoginSite& site = request.settings().login_site;
  const Login login = read_login(site, jwt, unix_ms(environment.wall()));
  const auto name = name_from_site(login.name, request.settings());
  auto player = co_await request.look_up(&Queries::player_with_subject, login.subject);
  const bool is_new = !player;
  if (is_new) {
    request.orders().require_signups_open(request.session().address());
    player = Account{new_player(request, "", is_bot), {}, request.session().address()};
    player->subject = login.subject;
    player->site_name = name.value_or("");
    player->name = name.value_or("Player " + player->id.substr(1, 4));
  } else {
    request.orders().require_not_banned(player->id);
    if (name) follow_the_site(request, *player, *name);
  }
  player->bot = login.bot.value_or(player->bot);

  const std::string token = marked(to_hex(request.random()), site);
  player->token_ends = environment.stamp() + std::max(login.time_left, site.least_stay);
  const PlayerId id = co_await request.wait_for(
      request.outbox().maintain(&Maintenance::log_in, *player, sha256(token), environment.stamp()));
  if (is_new && id == player->id)
    request.chronicle().note("player_signed_up", "player", id, "name", player->name, "bot",
                             player->bot);
  co_return token;
}

void require_login(const HallSettings& settings, const Player& player, Guests needed) {
  if (player.has_login || settings.guests <= needed) return;
  ask_for_login(settings, settings.guests == Guests::none
                              ? "this server takes no guests"
                              : "guests cannot play rated games or tournaments here");
}

void require_admitted(const Services& services, const Account& player, const std::string& token) {
  const Environment& environment = services.environment;
  services.orders.require_not_banned(player.id);
  require_login(environment.settings, player, Guests::casual);
  if (player.token_ends && (*player.token_ends <= environment.stamp() ||
                            marked(token, environment.settings.login_site) != token))
    ask_for_login(environment.settings, "this device's login has run out");
}

}  // namespace dicehall
