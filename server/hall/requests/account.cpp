// What a player can do about their name and their devices.

#include "protocol/code.hpp"
#include "server/hall/requests/handlers.hpp"

namespace dicehall {
namespace {

void store_code(const Request& request, std::string_view kind, const std::string& code) {
  request.outbox().write(record::NewCode{request.player().id, kind, hash_of_code(code),
                                         request.services().environment.stamp()});
}

}  // namespace

Reply handle(Request& request, const request::Link& /*asked*/) {
  const std::string code = make_code(request.random(), 3, 3);
  store_code(request, credential::link_code, code);
  JsonWriter json = request.begin_answer("link_code");
  request.answer(json.field("code", code).field("good_for_ms", credential::link_code_life.count()));
  co_return;
}

Reply handle(Request& request, const request::RecoveryKey& /*asked*/) {
  const std::string key = make_code(request.random(), 5, 5);
  store_code(request, credential::recovery_key, key);
  JsonWriter json = request.begin_answer("recovery_key");
  request.answer(json.field("key", key));
  co_return;
}

Reply handle(Request& request, const request::SignOutOthers& /*asked*/) {
  const PlayerId player = request.player().id;
  const Bytes32 own = request.session().player()->token_hash;
  // The tokens go first, or a device could sign in between being expelled and being revoked.
  request.outbox().write(record::CredentialsRevoked{player, own});
  const auto holder = co_await request.query(&Queries::player_with_token, own);
  if (!holder) throw Refusal(ErrorCode::bad_token, "another device has just signed this one out");
  request.services().broadcaster.send({Broadcast::Kind::signed_out, player, to_hex(own)});
  JsonWriter json = request.begin_answer("others_signed_out");
  request.answer(json);
}

Reply handle(Request& request, const request::Rename& asked) {
  require_plain_text("name", asked.name, request.settings().max_name_characters);
  request.limiter().count_signup(request.session().address());
  request.outbox().write(record::Renamed{request.player().id, asked.name});
  request.services().broadcaster.send({Broadcast::Kind::renamed, request.player().id, asked.name});
  JsonWriter json = request.begin_answer("renamed");
  request.answer(json.field("name", asked.name));
  co_return;
}

}  // namespace dicehall
