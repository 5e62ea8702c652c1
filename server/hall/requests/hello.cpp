#include "protocol/code.hpp"
#include "server/hall/requests/admission.hpp"
#include "server/hall/requests/handlers.hpp"
#include "server/hall/requests/names.hpp"

namespace dicehall {
namespace {

void welcome(const Request& request, const Account& player, const std::string& token,
             const PlayerTables& elsewhere = {}) {
  message::Welcome welcome{{player.id, player.name},
                           own_tables(request.rooms().tables_of(player.id), elsewhere),
                           token,
                           player.bot};
  if (const std::string& url = request.settings().public_url; !url.empty())
    welcome.public_url = url;
  welcome.notice = request.orders().notice();

  Services& services = request.services();
  const Environment& clocks = services.environment;
  if (player.token_ends)
    welcome.login_until = unix_ms(clocks.wall() + (*player.token_ends - clocks.stamp()));
  if (!request.settings().password.empty())
    services.limiter.members.use_up(request.session().address());
  services.sessions.sign_in(request.session(), {static_cast<const Player&>(player), sha256(token)});
  request.answer(welcome, request.session().sign_in(), [&services](Session& unanswered) {
    services.queue.remove(unanswered.id());
    services.sessions.sign_out(unanswered);
  });
}

Reply sign_up(const Request& request, const request::Hello& hello) {
  const Address& address = request.session().address();
  require_login(request.settings(), {}, Guests::casual);
  request.orders().require_signups_open(address);
  const auto step_aside = [&] { request.step_aside(); };
  co_await require_password(request.services(), address, hello.password, step_aside);
  const std::string name = hello.name.value_or("");
  require_fit_name(name, request.settings());

  const Player player = new_player(request, name, hello.bot);
  const std::string token = to_hex(request.random());
  request.outbox().write(record::NewPlayer{player, sha256(token), address});
  request.chronicle().note("player_signed_up", "player", player.id, "name", name, "bot",
                           player.bot);
  welcome(request, {player}, token);
}

struct TokenHolder {
  Account player;
  PlayerTables elsewhere;
};

/// One query, so that no deletion can come between finding the player and signing them in.
std::optional<TokenHolder> find_token_holder(Queries& queries, const Bytes32& token_hash) {
  const auto player = queries.player_with_token(token_hash);
  if (!player) return {};
  return TokenHolder{*player, queries.tables_elsewhere(player->id)};
}

Reply come_back(Request& request, const std::string& token) {
  auto holder = co_await request.look_up(find_token_holder, sha256(token));
  if (!holder) throw Refusal(ErrorCode::bad_token, "this server does not know that token");
  require_admitted(request.services(), holder->player, token);
  request.services().sessions.note_seen(holder->player, request.session().address());
  request.chronicle().note("player_signed_in", "player", holder->player.id);
  welcome(request, holder->player, token, holder->elsewhere);
}

Reply redeem(Request& request, const std::string& code) {
  require_login(request.settings(), {}, Guests::casual);
  const std::string token = to_hex(request.random());
  const auto player = co_await request.wait_for(
      request.outbox().maintain(&Maintenance::redeem, hash_of_code(code), sha256(token),
                                request.services().environment.stamp()));
  if (!player) {
    throw Refusal(ErrorCode::bad_code,
                  "that is no recovery key, and no link code that is still good; a link code works "
                  "once, for ten minutes");
  }
  request.chronicle().note("player_added_device", "player", *player);
  co_await come_back(request, token);
}

Reply let_in(Request& request, const request::Hello& asked) {
  request.orders().require_not_banned(request.session().address());
  if (asked.token) {
    co_await come_back(request, *asked.token);
  } else if (asked.jwt) {
    const std::string token = co_await token_for_login(request, *asked.jwt, asked.bot);
    co_await come_back(request, token);
  } else if (asked.code) {
    co_await redeem(request, *asked.code);
  } else {
    co_await sign_up(request, asked);
  }
}

}  // namespace

Async<> require_password(Services& services, const Address& address,
                         const std::optional<std::string>& given,
                         std::function<void()> step_aside) {
  const std::string& password = services.environment.settings.password;
  if (password.empty()) co_return;
  if (!given)
    throw Refusal(ErrorCode::bad_password, "this server is private, and needs a password");
  // Members are slowed but never barred, or one of them could bar the others.
  if (!services.limiter.members.is_used_up(address)) services.limiter.passwords.require(address);
  if (services.limiter.passwords.is_used_up(address)) {
    step_aside();
    const Tab tab{address, "password", Tab::Sort::guess};
    const auto count = [&services](Gate::Pass& /*pass*/) -> Async<> {
      ++services.gate.cost().messages;
      co_return;
    };
    co_await services.gate.admit(tab, count);
  }
  if (equal_secrets(*given, password)) co_return;
  services.limiter.passwords.spend(address);
  throw Refusal(ErrorCode::bad_password, "that is not this server's password");
}

Reply handle(Request& request, const request::Hello& asked) {
  if (request.session().player()) {
    throw Refusal(ErrorCode::bad_request,
                  "this connection has said `hello` already; open another for another player");
  }
  try {
    co_await let_in(request, asked);
  } catch (const Refusal& refusal) {
    request.chronicle().note("hello_refused", "code", to_string(refusal.code()), "address",
                             request.session().address());
    throw;
  }
}

}  // namespace dicehall
