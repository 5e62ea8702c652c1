#include "server/cluster/io/nats_server.hpp"

#include "common/text/text.hpp"

namespace dicehall::cluster {
namespace {

/// What follows the scheme and the login.
std::string_view address_in(std::string_view url) {
  if (const auto at = url.rfind('@'); at != std::string_view::npos) return url.substr(at + 1);
  const auto scheme = url.find("://");
  return scheme == std::string_view::npos ? url : url.substr(scheme + 3);
}

std::string host_in(std::string_view url) {
  const std::string_view address = address_in(url);
  return std::string(address.starts_with('[') ? address.substr(1, address.find(']') - 1)
                                              : address.substr(0, address.find_first_of(":/")));
}

}  // namespace

NatsServer NatsServer::at(const std::string& url, const std::string& ca_file) {
  return {url, host_in(url), !ca_file.empty() || ascii_lowercase(url).starts_with("tls://"),
          ca_file};
}

NatsServer NatsServer::neighbour(std::string_view bare_url) const {
  NatsServer other = *this;
  other.url.resize(url.size() - address_in(url).size());
  other.url += address_in(bare_url);
  // Servers tell of each other by address, unless they were given names to advertise.
  const std::string name = host_in(bare_url);
  if (name.find_first_not_of("0123456789.") != std::string::npos &&
      name.find(':') == std::string::npos)
    other.host = name;
  return other;
}

}  // namespace dicehall::cluster
