#include "kit/programs/environment.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include <unistd.h>

#include "common/text/text.hpp"

namespace dicehall {
namespace {

using namespace std::string_view_literals;

/// The settings of Dicehall and of the services that it logs in to.
constexpr std::array secret_prefixes{"dicehall_"sv, "pg"sv, "postgres"sv, "nats_"sv, "database_"sv};
/// How a word of a secret's name ends: API_KEY, APIKEY, SSH_AUTH_SOCK.
constexpr std::array secret_words{"password"sv, "passwd"sv,     "pass"sv,  "passphrase"sv,
                                  "_pwd"sv,     "secret"sv,     "token"sv, "key"sv,
                                  "auth"sv,     "credentials"sv};

/// As in scheme://user:password@host.
bool has_login(std::string_view value) {
  const std::size_t scheme_end = value.find("://");
  if (scheme_end == std::string_view::npos) return false;
  const std::string_view rest = value.substr(scheme_end + 3);
  return rest.substr(0, rest.find('/')).find('@') != std::string_view::npos;
}

bool may_hold_a_secret(std::string_view variable) {
  const std::string name = ascii_lowercase(variable.substr(0, variable.find('='))) + '_';
  const auto begins_it = [&](std::string_view prefix) { return name.starts_with(prefix); };
  const auto is_in_it = [&](std::string_view word) {
    return name.find(std::string(word) + '_') != std::string::npos;
  };
  return std::ranges::any_of(secret_prefixes, begins_it) ||
         std::ranges::any_of(secret_words, is_in_it) || has_login(variable);
}

}  // namespace

std::vector<char*> environment_without_secrets() {
  std::vector<char*> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!may_hold_a_secret(*variable)) variables.push_back(*variable);
  }
  variables.push_back(nullptr);
  return variables;
}

}  // namespace dicehall
