#include "client-cli/device_commands.hpp"

#include "client-cli/plain/listings.hpp"
#include "client-cli/table/devices.hpp"
#include "common/files/text_file.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

/// A mistyped --name must not make a player to do it for.
int run_as_known_player(const Account& account, const Report& report) {
  if (!account.has_token()) throw BadInput(account.no_token_text());
  return run_report(account, report);
}

void declare_signing(const Command& command, Account& account) {
  const auto replace = std::make_shared<bool>();
  command.flag("--replace", *replace, "Give up the player that this device has under --name");
  command.action([&account, replace] {
    account.kept = *replace ? Account::Kept::replace : Account::Kept::replace_if_dead;
    return run_sign_in(account);
  });
}

}  // namespace

void declare_device_commands(const Command& program, Account& account) {
  program.subcommand("link", "Get a code that makes another device the same player").action([&] {
    return run_as_known_player(account, link_device());
  });
  program.subcommand("recovery-key", "Make a key to save, in place of any earlier one").action([&] {
    return run_as_known_player(account, make_recovery_key());
  });

  const Command sign_in = program.subcommand("sign-in", "Go on as a player from another device");
  sign_in.option("code", "CODE", "A link code, or a recovery key", [&](const std::string& code) {
    if (!is_plain_text(code, SIZE_MAX)) throw BadInput("is blank or not printable text");
    account.code = account.follow(code);
  });
  declare_signing(sign_in, account);
  declare_signing(program.subcommand("sign-up", "Start as a new player, after being signed out"),
                  account);
  program.subcommand("sign-out-others", "Sign your other devices out, and void the recovery key")
      .action([&] { return run_as_known_player(account, sign_out_others()); });

  const Command rename = program.subcommand("rename", "Change your name, and keep your games");
  const auto name = std::make_shared<std::string>();
  rename.option("new-name", "NAME", "What others will see", [name](const std::string& given) {
    if (!is_plain_text(given, SIZE_MAX)) throw BadInput("is blank or not printable text");
    *name = given;
  });
  rename.action([&account, name] { return run_as_known_player(account, rename_to(*name)); });
}

}  // namespace dicehall::client
