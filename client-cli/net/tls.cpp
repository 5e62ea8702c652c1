#include "client-cli/net/tls.hpp"

#include <optional>

#include <boost/asio/ssl/context.hpp>
#include <fmt/format.h>
#include <openssl/x509v3.h>

#include "common/files/text_file.hpp"

namespace dicehall::client::tls {
namespace {

namespace ssl = boost::asio::ssl;

/// Made on first use, since reading the system's authorities takes a while.
std::optional<ssl::context> shared_context;

ssl::context& begin_context() {
  ssl::context& made = shared_context.emplace(ssl::context::tls_client);
  made.set_verify_mode(ssl::verify_peer);
  SSL_CTX_set_min_proto_version(made.native_handle(), TLS1_2_VERSION);
  return made;
}

}  // namespace

void trust_only(const std::string& ca_file) {
  boost::system::error_code error;
  begin_context().load_verify_file(ca_file, error);
  if (error) throw BadInput("is not a readable file of PEM certificates");
}

ssl::context& context() {
  if (!shared_context) begin_context().set_default_verify_paths();
  return *shared_context;
}

void expect_host(SSL* connection, const std::string& host) {
  // An IP address is checked against other entries of the certificate, and is never sent as a name.
  if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(connection), host.c_str()) == 1) return;
  SSL_set_hostflags(connection, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
  if (SSL_set1_host(connection, host.c_str()) != 1 ||
      SSL_set_tlsext_host_name(connection, host.c_str()) != 1) {
    throw BadInput("TLS cannot take that host name");
  }
}

std::string objection(const SSL* connection) {
  const auto result = SSL_get_verify_result(connection);
  if (result == X509_V_OK) return "";
  const bool wrong_host =
      result == X509_V_ERR_HOSTNAME_MISMATCH || result == X509_V_ERR_IP_ADDRESS_MISMATCH;
  return fmt::format("its certificate is refused: {}{}", X509_verify_cert_error_string(result),
                     wrong_host ? "" : "; --ca-file names an authority to trust");
}

}  // namespace dicehall::client::tls
