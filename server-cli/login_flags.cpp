// The flags by which the operator's own site signs players in.

#include <boost/describe/enum_from_string.hpp>
#include <fmt/ranges.h>
#include <openssl/pem.h>

#include "common/files/text_file.hpp"
#include "common/text/url.hpp"
#include "server-cli/commands.hpp"

namespace dicehall {
namespace {

using Algorithms = std::vector<std::string>;

/// The usual one first.
Algorithms algorithms_for_secret(const std::string& secret) {
  constexpr std::size_t shortest = 32;
  if (secret.find("-----BEGIN") != std::string::npos)
    throw BadInput(
        "--jwt-secret is a key. Anyone could sign with a public one: give it as --jwt-key");
  if (secret.size() < shortest)
    throw BadInput(
        "--jwt-secret needs 32 characters or more; `openssl rand -hex 32` makes a good one");
  return {"HS256", "HS384", "HS512"};
}

Algorithms algorithms_for_key(const std::string& pem) {
  const std::unique_ptr<BIO, decltype(&BIO_free)> text(BIO_new_mem_buf(pem.c_str(), -1), BIO_free);
  // With a pass phrase, even an empty one, OpenSSL asks for none at the terminal.
  std::string no_phrase;
  const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(
      PEM_read_bio_PUBKEY(text.get(), nullptr, nullptr, no_phrase.data()), EVP_PKEY_free);
  if (!key || pem.find("PRIVATE KEY") != std::string::npos) {
    throw BadInput(
        "--jwt-key: the file is no public key in PEM. `openssl pkey -pubout` makes one from a "
        "private key, and `openssl x509 -pubkey -noout` from a certificate");
  }
  const int kind = EVP_PKEY_get_base_id(key.get());
  const int bits = EVP_PKEY_get_bits(key.get());
  if (kind == EVP_PKEY_RSA && bits >= 2048) return {"RS256", "RS384", "RS512"};
  if (kind == EVP_PKEY_EC && (bits == 256 || bits == 384 || bits == 521))
    return {fmt::format("ES{}", std::min(bits, 512))};
  throw BadInput(
      "--jwt-key must be RSA of 2048 bits or more, or on the curve P-256, P-384 or P-521");
}

}  // namespace

void declare_logins(CLI::App& program, ServerSettings& settings) {
  LoginSite& site = settings.hall.login_site;
  program.add_option("--jwt-secret", site.key, "Sign in those whose JWT is signed with this");
  program.add_option("--jwt-key", settings.jwt_key_file, "The same by a public key, in PEM")
      ->type_name("FILE");
  program
      .add_option("--jwt-algorithm", site.algorithm,
                  "The only one taken [HS256, RS256, or that of the key's curve]")
      ->type_name("NAME");
  program.add_option("--jwt-issuer", site.issuer, "Require this `iss`");
  program.add_option("--jwt-audience", site.audience, "Require this `aud`");
  add_time<std::chrono::hours>(program, "--login-hours", site.least_stay,
                               "How long a device stays signed in, if its JWT expires sooner");
  add_parsed(program, "--login-url", "Where the clients send people to sign in",
             [&](const std::string& url) {
               if (!parse_url(url) || !(url.starts_with("https://") || url.starts_with("http://")))
                 throw BadInput("is not an address such as https://example.org/dice-login");
               site.url = url;
             })
      ->type_name("URL");
  add_parsed(program, "--guests", "all; casual: no rated games or tournaments; or none [all]",
             [&](const std::string& which) {
               if (!boost::describe::enum_from_string(which.c_str(), settings.hall.guests))
                 throw BadInput("is not all, casual or none");
             })
      ->type_name("WHICH");
}

void complete_logins(ServerSettings& settings) {
  LoginSite& site = settings.hall.login_site;
  const bool has_file = !settings.jwt_key_file.empty();
  if (has_file && !site.key.empty()) throw BadInput("give --jwt-secret or --jwt-key, and not both");
  if (!has_file && site.key.empty()) {
    if (settings.hall.guests == Guests::all &&
        (site.algorithm + site.issuer + site.audience + site.url).empty())
      return;
    throw BadInput("--guests, --login-url and the --jwt flags need --jwt-secret or --jwt-key");
  }
  if (has_file) site.key = decode_text(read_file(settings.jwt_key_file, 1));
  const Algorithms fitting =
      has_file ? algorithms_for_key(site.key) : algorithms_for_secret(site.key);
  if (site.algorithm.empty()) site.algorithm = fitting.front();
  if (std::ranges::count(fitting, site.algorithm) == 0)
    throw BadInput(fmt::format("--jwt-algorithm: this key is for {}", fmt::join(fitting, ", ")));
}

}  // namespace dicehall
