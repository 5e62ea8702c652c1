#include <cerrno>
#include <iostream>

#include <unistd.h>

#include "client-cli/records/asking.hpp"
#include "client-cli/session/typed_code.hpp"
#include "client-cli/subcommands.hpp"
#include "client-cli/table/devices.hpp"
#include "common/files/text_file.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

/// A mistyped --name must not make a player to do it for.
const Account& known_player(const Account& account) {
  if (!account.has_token()) throw BadInput(account.no_token_text());
  return account;
}

int run_link(const Account& account) {
  Asking asking(known_player(account));
  const auto link = asking.ask<message::LinkCode>(request::Link{}, Patience::gives_up);
  std::cout << link_text(link, asking.session());
  return EXIT_SUCCESS;
}

int run_sign_out_others(const Account& account) {
  Asking(known_player(account)).ask<JsonValue>(request::SignOutOthers{}, Patience::gives_up);
  std::cout << signed_out_text;
  return EXIT_SUCCESS;
}

int run_rename(const Account& account, const std::string& name) {
  Asking asking(known_player(account));
  asking.ask<JsonValue>(request::Rename{name}, Patience::gives_up);
  std::cout << adopt_name(asking.session());
  return EXIT_SUCCESS;
}

/// The key is written out before the server has it, since that voids the earlier one.
int run_recovery_key(const Account& account) {
  Asking asking(known_player(account));
  if (!account.jwt.empty()) throw BadInput("with DICEHALL_JWT you have a login, and need no key");
  const std::string key = new_recovery_key();
  std::cout << recovery_key_text(key, asking.session()) << std::flush;
  // A pipe or a terminal cannot be synced.
  if (!std::cout || (::fsync(STDOUT_FILENO) != 0 && errno != EINVAL && errno != EROFS))
    throw std::runtime_error("the new key cannot be written out, so any earlier key is still good");
  try {
    asking.ask<message::RecoveryKey>(request::RecoveryKey{key});
    std::cerr << key_taken_text;
  } catch (const std::runtime_error&) {
    std::cerr << "Do not rely on that key: the server has not confirmed it.\n";
    throw;
  }
  return EXIT_SUCCESS;
}

void declare_signing(CLI::App& command, Account& account, std::function<void()> prepare) {
  const auto replace = std::make_shared<bool>();
  command.add_flag("--replace", *replace, "Give up the player that this device has under --name");
  set_action(command, [&account, replace, prepare = std::move(prepare)] {
    if (!account.jwt.empty())
      throw BadInput("DICEHALL_JWT says who you are; unset it to be a guest");
    account.kept = *replace ? Account::Kept::replace : Account::Kept::replace_if_refused;
    prepare();
    std::cout << adopt_name(Asking(account.introduced()).session());
    return EXIT_SUCCESS;
  });
}

}  // namespace

void declare_device_commands(CLI::App& program, Account& account) {
  set_action(
      *program.add_subcommand("link", "Get a code that makes another device the same player"),
      [&] { return run_link(account); });
  set_action(
      *program.add_subcommand("recovery-key", "Make a key to save, in place of any earlier one"),
      [&] { return run_recovery_key(account); });

  CLI::App& sign_in = *program.add_subcommand("sign-in", "Go on as a player from another device");
  const auto code = std::make_shared<std::string>();
  sign_in.add_option(
      "code", *code,
      "A link code or a recovery key. Without it, it is asked for, or read from standard input");
  declare_signing(sign_in, account, [&account, code] {
    account.code = code_in(code->empty() || *code == "-" ? read_code() : *code, account);
  });
  CLI::App& sign_up =
      *program.add_subcommand("sign-up", "Start as a new player, after being signed out");
  sign_up.add_flag("--bot", account.is_bot, "A player for `dicehall bot`");
  declare_signing(sign_up, account, [] {});
  set_action(*program.add_subcommand("sign-out-others",
                                     "Sign your other devices out, and void the recovery key"),
             [&] { return run_sign_out_others(account); });

  CLI::App& rename = *program.add_subcommand("rename", "Change your name, and keep your games");
  const auto name = std::make_shared<std::string>();
  add_parsed(rename, "new-name", "What others will see", [name](const std::string& given) {
    if (!is_plain_text(given, SIZE_MAX)) throw BadInput("is blank or not printable text");
    *name = given;
  })->required();
  set_action(rename, [&account, name] { return run_rename(account, *name); });
}

}  // namespace dicehall::client
