#include "server/net/credentials.hpp"

#include <openssl/evp.h>

#include "common/text/text.hpp"

namespace dicehall {

Credentials read_credentials(std::string_view authorization) {
  const auto words = split(authorization, " ");
  if (words.size() != 2) return {};
  const std::string scheme = ascii_lowercase(words[0]);
  if (scheme == "bearer") return {.token = std::string(words[1])};
  if (scheme != "basic") return {};
  const std::vector<unsigned char> encoded(words[1].begin(), words[1].end());
  std::vector<unsigned char> decoded(encoded.size());
  if (EVP_DecodeBlock(decoded.data(), encoded.data(), static_cast<int>(encoded.size())) < 0)
    return {};
  // Padding comes out as zeros.
  const std::string login(decoded.begin(), std::ranges::find(decoded, 0));
  return {.password = login.substr(login.find(':') + 1)};
}

}  // namespace dicehall
