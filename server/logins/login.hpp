#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "protocol/fields.hpp"

namespace dicehall {

/// The operator's own site, which vouches for its users with JSON Web Tokens.
struct LoginSite {
  std::string algorithm;  ///< Empty if there is no such site.
  std::string key;        ///< Its secret, or its public key as PEM.
  std::string issuer;     ///< Checked unless it is empty, as is `audience`.
  std::string audience;
  std::string url;  ///< Where people sign in, if the operator has said.
  /// How long a device stays signed in, if its JWT expires sooner.
  std::chrono::milliseconds least_stay = std::chrono::hours(24);
};

/// What a site says of one of its users.
struct Login {
  std::string subject;
  std::string name;
  std::chrono::milliseconds time_left{};
  std::optional<bool> bot;
};

/// Throws a Refusal that names the cause, unless the site has signed it and it is good now.
Login read_login(const LoginSite& site, const std::string& jwt, UnixMs now);

}  // namespace dicehall
