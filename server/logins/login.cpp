#include "server/logins/login.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>

#include <boost/algorithm/string/classification.hpp>
#include <fmt/format.h>
#include <jwt.h>

#include "common/text/text.hpp"
#include "protocol/refusal.hpp"

namespace dicehall {
namespace {

using Decoded = std::unique_ptr<jwt_t, decltype(&jwt_free)>;

[[noreturn]] void refuse_jwt(const std::string& problem) {
  throw Refusal(ErrorCode::bad_jwt, "the JWT " + problem);
}

/// Null if it is malformed or its signature is wrong. Without a key, that is not looked at.
Decoded decode(const std::string& jwt, const std::string& key = "") {
  const std::vector<unsigned char> bytes(key.begin(), key.end());
  jwt_t* decoded = nullptr;
  const int error = jwt_decode(&decoded, jwt.c_str(), key.empty() ? nullptr : bytes.data(),
                               static_cast<int>(bytes.size()));
  return {error == 0 ? decoded : nullptr, jwt_free};
}

JsonValue signed_claims(const LoginSite& site, const std::string& jwt) {
  constexpr std::size_t max_bytes = 8192;
  if (jwt.size() > max_bytes) refuse_jwt(fmt::format("has over {} bytes", max_bytes));
  const bool has_its_form = std::ranges::count(jwt, '.') == 2 &&
                            std::ranges::all_of(jwt, boost::is_alnum() || boost::is_any_of("-_."));
  const Decoded unchecked = has_its_form ? decode(jwt) : Decoded(nullptr, jwt_free);
  const char* algorithm = unchecked ? jwt_get_header(unchecked.get(), "alg") : nullptr;
  if (algorithm == nullptr)
    refuse_jwt("is malformed, or has a `typ` other than JWT or an `alg` that is not known here");
  // libjwt would use the key as the token says, and so take a public one for a secret.
  if (algorithm != site.algorithm) {
    refuse_jwt(fmt::format("has the algorithm {}, but this server takes only {}",
                           in_quotes(algorithm), site.algorithm));
  }
  const Decoded checked = decode(jwt, site.key);
  if (!checked) refuse_jwt("is not signed with this server's key");
  const std::unique_ptr<char, decltype(&std::free)> claims(
      jwt_get_grants_json(checked.get(), nullptr), std::free);
  return JsonValue::parse(claims ? claims.get() : "");
}

std::chrono::milliseconds time_until(const JsonValue& claim, UnixMs now) {
  constexpr double year_10000 = 253'402'300'800;
  if (claim.real() < 0 || claim.real() > year_10000) claim.refuse("must be in seconds since 1970");
  return std::chrono::milliseconds(static_cast<std::int64_t>(1000 * claim.real()) - now);
}

/// An audience may be a list.
void require_among(const JsonValue& claim, const std::string& wanted) {
  if (std::ranges::count(claim.is_array() ? claim.texts() : std::vector{claim.text()}, wanted) == 0)
    claim.refuse("is not the one that this server takes");
}

}  // namespace

Login read_login(const LoginSite& site, const std::string& jwt, UnixMs now) try {
  constexpr std::size_t max_subject_characters = 255;
  // The site's clock may be a little ahead.
  constexpr std::chrono::seconds leeway{30};
  if (site.algorithm.empty()) refuse_jwt("is of no use, since this server takes no logins");
  const JsonValue claims = signed_claims(site, jwt);
  const auto time_left = time_until(claims["exp"], now);
  if (time_left.count() <= 0) refuse_jwt("has expired");
  if (claims.find("nbf") && time_until(claims["nbf"], now) > leeway) refuse_jwt("is not yet valid");
  if (!site.issuer.empty()) require_among(claims["iss"], site.issuer);
  if (!site.audience.empty()) require_among(claims["aud"], site.audience);
  if (!is_printable(claims["sub"].text(), max_subject_characters))
    claims["sub"].refuse(
        fmt::format("must be 1 to {} printable characters", max_subject_characters));
  Login login{claims["sub"].text(), claims["name"].text(), time_left};
  if (const auto bot = claims.find("bot")) login.bot = bot->boolean();
  return login;
} catch (const JsonError& error) {
  refuse_jwt(std::string("is refused: ") + error.what());
}

}  // namespace dicehall
