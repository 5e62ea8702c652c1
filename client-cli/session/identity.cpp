#include "client-cli/session/identity.hpp"

#include <iostream>
#include <utility>

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>
#include <unistd.h>

#include "client-cli/session/refusal.hpp"
#include "client-cli/session/state_file.hpp"
#include "common/files/text_file.hpp"
#include "common/flags/process.hpp"

namespace dicehall::client {

Identity::Identity(const Account& account)
    : account_(account), file_(account.server, account.name) {
  if (account_.kept != Account::Kept::replace && account_.jwt.empty()) tokens_ = file_.load();
}

request::Hello Identity::hello() const {
  if (tried_ < tokens_.size()) return {.token = tokens_[tried_]};
  if (!account_.jwt.empty()) return {.bot = account_.is_bot, .jwt = account_.jwt};
  if (!account_.code.empty()) return {.code = account_.code};
  return {.name = unless_empty(account_.called).value_or(account_.name),
          .password = unless_empty(account_.password),
          .bot = account_.is_bot};
}

bool Identity::has_more_to_try(const message::Error& error) {
  if (error.code == ErrorCode::bad_password)
    throw BadInput(error_text(error) + "; give it with --password or DICEHALL_PASSWORD");
  if (!account_.jwt.empty()) {
    // Signing in again unasked would undo a deletion.
    if (error.code == ErrorCode::bad_token)
      throw std::runtime_error("this device has been signed out, or its player deleted");
    if (error.code != ErrorCode::login_required || tried_ == tokens_.size()) throw_refusal(error);
    ++tried_;
    return true;
  }
  if (error.code == ErrorCode::signups_closed) {
    throw std::runtime_error(error_text(error) +
                             ".\nIf you have played here before, give that --name, or use "
                             "`dicehall sign-in CODE`.");
  }
  if (error.code != ErrorCode::bad_token || tried_ == tokens_.size()) throw_refusal(error);
  if (++tried_ < tokens_.size() || account_.kept != Account::Kept::use) return true;
  start_over();
  return false;
}

std::string Identity::refusal_text() const {
  return fmt::format(
      "the server does not know this device's token for {}. The device was signed out, the player "
      "was deleted, or the server is on the wrong store.\n"
      "The token stays in {}, and works again if the right store comes back.\n"
      "Otherwise, with the same --server and --name:\n"
      "  dicehall {:<14} starts as a new player. A deleted one cannot be brought back\n"
      "  dicehall sign-in CODE   goes on after a sign-out, by a link code or the recovery key",
      account_.name, file_.name(), account_.is_bot ? "sign-up --bot" : "sign-up");
}

std::optional<std::string> Identity::welcomed(const message::Welcome& welcome) {
  if (!account_.jwt.empty()) {
    if (account_.is_bot && !welcome.bot)
      throw BadInput(welcome.name + " is a person, and a bot must have a login of its own");
    tokens_ = {welcome.token};
    return {};
  }
  const bool is_new = tried_ == tokens_.size();
  if (!is_new && account_.kept != Account::Kept::use) {
    throw BadInput(fmt::format(
        "this device already has a player under the name {}. Keep both by giving another --name, "
        "or give that one up with --replace",
        account_.name));
  }
  if (account_.is_bot && !welcome.bot) {
    throw BadInput(fmt::format(
        "{} is a person on this device, and a bot must be a player of its own. Give it another "
        "--name",
        account_.name));
  }
  const Account::Kept asked = std::exchange(account_.kept, Account::Kept::use);
  const TokenFile::Tokens before = tokens_;
  const std::string good = is_new ? welcome.token : tokens_[tried_];
  std::erase(tokens_, good);
  tokens_.insert(tokens_.begin(), good);
  if (tokens_ == before && file_.exists()) return {};

  const StateLock lock;
  if (asked != Account::Kept::replace && file_.load() != before) {
    if (!is_new) return {};
    throw std::runtime_error(
        fmt::format("another dicehall has just kept a player under the name {}. Run this one again",
                    account_.name));
  }
  const auto failure = file_.save(tokens_);
  if (failure && asked != Account::Kept::use)
    throw std::runtime_error("the token cannot be kept: " + *failure);
  return is_new ? failure : std::nullopt;
}

bool Identity::also_keep_as(const std::string& name) const try {
  const StateLock lock;
  const TokenFile other(account_.server, name);
  const TokenFile::Tokens held = other.load();
  return held.empty() ? !other.save({token()}) : held.front() == token();
} catch (const BadInput&) {
  return false;
}

Account Account::introduced() const {
  Account account = *this;
  if (is_named || is_bot || !code.empty() || !called.empty() || isatty(STDIN_FILENO) == 0 ||
      isatty(STDERR_FILENO) == 0 || has_token())
    return account;
  std::cerr << "Welcome to Dicehall. What shall the others call you? [" << name << "] ";
  if (!std::getline(std::cin, account.called)) throw BadInput("no name was given");
  boost::trim(account.called);
  if (account.called.empty()) account.called = name;
  return account;
}

std::string Account::follow(const std::string& code_or_link) {
  const std::string before = server.url();
  std::string id = server.follow(code_or_link);
  if (server.url() == before) return id;
  if (environment("DICEHALL_PASSWORD") == password) password.clear();
  if (!std::exchange(jwt, {}).empty())
    std::cerr
        << "DICEHALL_JWT is not sent to the server of a link, unless --server names it too.\n";
  return id;
}

}  // namespace dicehall::client
