#pragma once

#include <algorithm>
#include <memory>

#include <jwt.h>

#include "server/logins/login.hpp"

namespace dicehall {

inline LoginSite test_site() {
  return {.algorithm = "HS256", .key = "the secret of a site, long enough"};
}

/// In `claims`, a single quote stands for a double one.
inline std::string jwt_with(std::string claims) {
  std::ranges::replace(claims, '\'', '"');
  jwt_t* made = nullptr;
  jwt_new(&made);
  const std::unique_ptr<jwt_t, decltype(&jwt_free)> jwt(made, jwt_free);
  jwt_add_grants_json(made, ("{" + claims + "}").c_str());
  const std::string secret = test_site().key;
  const std::vector<unsigned char> key(secret.begin(), secret.end());
  jwt_set_alg(made, JWT_ALG_HS256, key.data(), static_cast<int>(key.size()));
  const std::unique_ptr<char, decltype(&std::free)> text(jwt_encode_str(made), std::free);
  return text.get();
}

}  // namespace dicehall
