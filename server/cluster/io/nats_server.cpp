#include "server/cluster/io/nats_server.hpp"

#include <boost/url/decode_view.hpp>
#include <boost/url/pct_string_view.hpp>

#include "common/text/text.hpp"

namespace dicehall::cluster {
namespace {

/// What follows the scheme and the login.
std::string_view address_in(std::string_view url) {
  if (const auto at = url.rfind('@'); at != std::string_view::npos) return url.substr(at + 1);
  const auto scheme = url.find("://");
  return scheme == std::string_view::npos ? url : url.substr(scheme + 3);
}

std::string_view login_in(std::string_view url) {
  if (const auto scheme = url.find("://"); scheme != std::string_view::npos)
    url.remove_prefix(scheme + 3);
  const auto at = url.rfind('@');
  return url.substr(0, at == std::string_view::npos ? 0 : at);
}

/// A text that is not percent-encoded, such as `100%sure`, stands for itself.
std::string decoded(std::string_view text) {
  const auto encoded = boost::urls::make_pct_string_view(text);
  if (!encoded) return std::string(text);
  const boost::urls::decode_view characters = **encoded;
  return {characters.begin(), characters.end()};
}

std::string host_in(std::string_view url) {
  const std::string_view address = address_in(url);
  return std::string(address.starts_with('[') ? address.substr(1, address.find(']') - 1)
                                              : address.substr(0, address.find_first_of(":/")));
}

}  // namespace

NatsServer NatsServer::at(const std::string& url, const std::string& ca_file) {
  const std::string_view login = login_in(url);
  const std::size_t colon = login.find(':');
  return {.address = std::string(address_in(url)),
          .user = decoded(login.substr(0, colon)),
          .password = colon == std::string_view::npos ? "" : decoded(login.substr(colon + 1)),
          .host = host_in(url),
          .tls = !ca_file.empty() || ascii_lowercase(url).starts_with("tls://"),
          .ca_file = ca_file};
}

NatsServer NatsServer::neighbour(std::string_view bare_url) const {
  NatsServer other = *this;
  other.address = address_in(bare_url);
  // Servers tell of each other by address, unless they were given names to advertise.
  const std::string name = host_in(bare_url);
  if (name.find_first_not_of("0123456789.") != std::string::npos &&
      name.find(':') == std::string::npos)
    other.host = name;
  return other;
}

}  // namespace dicehall::cluster
