// What a player can do about their name and their devices.

#include <fmt/format.h>

#include "protocol/code.hpp"
#include "server/hall/requests/handlers.hpp"
#include "server/hall/requests/names.hpp"

namespace dicehall {
namespace {

/// A connection can outlive its token. The store then ignores what it writes about credentials.
Async<> require_token_still_good(Request& request) {
  const auto holder =
      co_await request.look_up(&Queries::player_with_token, request.session().player()->token_hash);
  if (!holder) throw Refusal(ErrorCode::bad_token, "this device has been signed out");
}

/// The site decides who one of its users is, and for how long.
void require_guest(const Request& request, const std::string& instead) {
  if (request.player().has_login)
    throw Refusal(ErrorCode::illegal_action, "you have a login, so " + instead);
}

Async<> store_code(Request& request, std::string_view kind, const std::string& code) {
  require_guest(request, "you need no code: sign in at its site on any device");
  request.outbox().write(record::NewCode{request.player().id, kind, hash_of_code(code),
                                         request.services().environment.stamp(),
                                         request.session().player()->token_hash});
  return require_token_still_good(request);
}

}  // namespace

/// It is too long to be guessed in its ten minutes, so tries need no limit that could bar a
/// neighbour.
Reply handle(Request& request, const request::Link& /*asked*/) {
  const std::string code = make_code(request.random(), 4, 3);
  co_await store_code(request, credential::link_code, code);
  request.answer(message::LinkCode{code, credential::link_code_life.count()});
}

Reply handle(Request& request, const request::RecoveryKey& asked) {
  const std::string key = asked.key.value_or(make_code(request.random(), 5, 5));
  const std::string digits = digits_of_code(key).value_or("");
  // Fewer than one in a billion random keys has so few different characters.
  if (digits.size() != 25 || std::set(digits.begin(), digits.end()).size() < 8)
    throw Refusal(ErrorCode::bad_request,
                  fmt::format("`key` must be 25 random characters of {}", code_alphabet));
  co_await store_code(request, credential::recovery_key, key);
  request.answer(message::RecoveryKey{key});
}

Reply handle(Request& request, const request::SignOutOthers& /*asked*/) {
  const PlayerId player = request.player().id;
  const Bytes32 own = request.session().player()->token_hash;
  // The tokens go first, or a device could sign in between being expelled and being revoked.
  request.outbox().write(record::CredentialsRevoked{player, own});
  co_await require_token_still_good(request);
  request.services().broadcaster.send({Broadcast::Kind::signed_out, player, to_hex(own)});
  request.chronicle().note("player_signed_out_others", "player", player);
  request.answer(message::OthersSignedOut{});
}

void give_name(const Request& request, const PlayerId& player, const std::string& name) {
  const bool is_by_operator = request.session().is_operator();
  request.outbox().write(record::Renamed{player, name, is_by_operator});
  request.chronicle().note("player_renamed", "player", player, "name", name);
  using enum Broadcast::Kind;
  request.services().broadcaster.send(
      {is_by_operator ? renamed_by_operator : renamed, player, name});
}

Reply handle(Request& request, const request::Rename& asked) {
  require_guest(request, "your name is changed at its site");
  request.orders().require_not_muted(request.payer());
  require_fit_name(asked.name, request.settings());
  co_await require_token_still_good(request);
  request.limiter().chats.spend(request.player().id);
  give_name(request, request.player().id, asked.name);
  request.answer(message::Renamed{asked.name});
}

}  // namespace dicehall
