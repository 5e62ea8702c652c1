#include "common/crypto/crypto.hpp"

#include <memory>
#include <stdexcept>

#include <boost/algorithm/hex.hpp>
#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/rand.h>

namespace dicehall {
namespace {

void require(bool success) {
  if (!success) throw std::runtime_error("OpenSSL failed");
}

template <class T>
std::unique_ptr<T, void (*)(T*)> own(T* object, void (*release)(T*)) {
  require(object != nullptr);
  return {object, release};
}

std::span<const std::uint8_t> bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

auto new_hmac_context() {
  const auto hmac = own(EVP_MAC_fetch(nullptr, "HMAC", nullptr), EVP_MAC_free);
  auto context = own(EVP_MAC_CTX_new(hmac.get()), EVP_MAC_CTX_free);
  std::string digest = "SHA256";
  const std::array parameters{
      OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, digest.data(), 0),
      OSSL_PARAM_construct_end()};
  require(EVP_MAC_CTX_set_params(context.get(), parameters.data()) == 1);
  return context;
}

}  // namespace

// The contexts are kept, because OpenSSL takes longer to look an algorithm up than to run it.

Bytes32 sha256(std::span<const std::uint8_t> bytes) {
  thread_local const auto algorithm = own(EVP_MD_fetch(nullptr, "SHA256", nullptr), EVP_MD_free);
  thread_local const auto context = own(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  Bytes32 hash{};
  require(EVP_DigestInit_ex2(context.get(), algorithm.get(), nullptr) == 1 &&
          EVP_DigestUpdate(context.get(), bytes.data(), bytes.size()) == 1 &&
          EVP_DigestFinal_ex(context.get(), hash.data(), nullptr) == 1);
  return hash;
}

Bytes32 sha256(std::string_view text) {
  return sha256(bytes_of(text));
}

Bytes32 hmac_sha256(const Bytes32& key, std::string_view text) {
  thread_local const auto context = new_hmac_context();
  Bytes32 mac{};
  std::size_t length = 0;
  require(EVP_MAC_init(context.get(), key.data(), key.size(), nullptr) == 1 &&
          EVP_MAC_update(context.get(), bytes_of(text).data(), text.size()) == 1 &&
          EVP_MAC_final(context.get(), mac.data(), &length, mac.size()) == 1);
  return mac;
}

bool equal_secrets(std::string_view one, std::string_view other) {
  return CRYPTO_memcmp(sha256(one).data(), sha256(other).data(), sizeof(Bytes32)) == 0;
}

Bytes32 random_bytes() {
  Bytes32 bytes{};
  require(RAND_bytes(bytes.data(), static_cast<int>(bytes.size())) == 1);
  return bytes;
}

std::string to_hex(std::span<const std::uint8_t> bytes) {
  std::string hex(2 * bytes.size(), '0');
  const auto digit = [](int value) {
    return static_cast<char>(value + (value < 10 ? '0' : 'a' - 10));
  };
  for (char* out = hex.data(); const std::uint8_t byte : bytes) {
    *out++ = digit(byte / 16);
    *out++ = digit(byte % 16);
  }
  return hex;
}

std::optional<Bytes32> from_hex(std::string_view hex) try {
  Bytes32 bytes{};
  if (hex.size() != 2 * bytes.size()) return {};
  boost::algorithm::unhex(hex.begin(), hex.end(), bytes.begin());
  return bytes;
} catch (const boost::algorithm::hex_decode_error&) {
  return {};
}

}  // namespace dicehall
