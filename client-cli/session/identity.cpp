#include "client-cli/session/identity.hpp"

#include <fmt/format.h>

#include "client-cli/session/refusal.hpp"
#include "common/files/text_file.hpp"
#include "common/flags/process.hpp"

namespace dicehall::client {

Identity::Identity(const Account& account)
    : account_(account), file_(account.server, account.name) {
  if (account_.kept != Account::Kept::replace) token_ = file_.load();
}

std::string Identity::hello() const {
  JsonWriter json;
  json.begin_message("hello");
  if (token_) {
    json.field("token", *token_);
  } else if (!account_.code.empty()) {
    json.field("code", account_.code);
  } else {
    json.field("name", account_.name);
    if (account_.is_bot) json.field("bot", true);
    if (!account_.password.empty()) json.field("password", account_.password);
  }
  return json.end_object().take();
}

void Identity::refused(const JsonValue& error) {
  const std::string& code = error["code"].text();
  if (code == "bad_password")
    throw BadInput(error_text(error) + "; give it with --password or DICEHALL_PASSWORD");
  if (code == "signups_closed") {
    throw std::runtime_error(error_text(error) +
                             ".\nIf you have played here before, give that --name, or use "
                             "`dicehall sign-in CODE`.");
  }
  if (code != "bad_token" || !token_) throw_if_error(error);
  if (account_.kept == Account::Kept::use && !account_.is_bot) {
    throw std::runtime_error(
        "the server no longer knows you on this device: it was signed out, or the player is gone.\n"
        "With the same --server and --name:\n"
        "  dicehall sign-in CODE   goes on as that player, by a link code or the recovery key\n"
        "  dicehall sign-up        starts as a new player");
  }
  token_.reset();
}

std::optional<std::string> Identity::welcomed(const JsonValue& welcome) {
  if (token_ && account_.kept != Account::Kept::use) {
    throw BadInput(fmt::format(
        "this device already has a player under the name {}. Keep both by giving another --name, "
        "or give that one up with --replace",
        account_.name));
  }
  if (account_.is_bot && !welcome["bot"].boolean()) {
    throw BadInput(fmt::format(
        "{} is a person on this device, and a bot must be a player of its own. Give it another "
        "--name",
        account_.name));
  }
  account_.kept = Account::Kept::use;
  if (token_) return {};
  token_ = welcome["token"].text();
  return file_.save(*token_);
}

bool Identity::also_keep_as(const std::string& name) const {
  const TokenFile other(account_.server, name);
  const auto held = other.load();
  return held ? held == token_ : !other.save(*token_);
}

std::string Account::follow(const std::string& code_or_link) {
  const std::string before = server.url();
  std::string id = server.follow(code_or_link);
  if (server.url() != before && environment("DICEHALL_PASSWORD") == password) password.clear();
  return id;
}

}  // namespace dicehall::client
