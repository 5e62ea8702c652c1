#include "server/cluster/io/nats_server.hpp"

#include <boost/algorithm/string/trim.hpp>

#include "common/text/text.hpp"
#include "common/text/url.hpp"

namespace dicehall::cluster {
namespace {

struct LoginAndAddress {
  std::string_view login;
  std::string_view address;
};

/// A password may be typed as it is, with an @ or a slash that no parser of URLs would take.
LoginAndAddress cut_at_last_at_sign(std::string_view url) {
  if (const auto scheme = url.find("://"); scheme != std::string_view::npos)
    url.remove_prefix(scheme + 3);
  const auto at = url.rfind('@');
  if (at == std::string_view::npos) return {.address = url};
  return {url.substr(0, at), url.substr(at + 1)};
}

/// A text that is not percent-encoded, such as `100%sure`, stands for itself.
std::string decoded(std::string_view text) {
  const auto encoded = boost::urls::make_pct_string_view(text);
  return encoded ? encoded->decode() : std::string(text);
}

}  // namespace

NatsServer NatsServer::at(const std::string& url, const std::string& ca_file) {
  const auto [login, address] = cut_at_last_at_sign(url);
  const std::size_t colon = login.find(':');
  const auto parsed = parse_url("nats://" + boost::trim_copy(std::string(address)));
  return {.address = std::string(address),
          .user = decoded(login.substr(0, colon)),
          .password = colon == std::string_view::npos ? "" : decoded(login.substr(colon + 1)),
          .host = parsed ? parsed->host_address() : std::string(address),
          .tls = !ca_file.empty() || ascii_lowercase(url).starts_with("tls://"),
          .ca_file = ca_file};
}

NatsServer NatsServer::neighbour(std::string_view bare_url) const {
  NatsServer other = *this;
  other.address = cut_at_last_at_sign(bare_url).address;
  // Servers tell of each other by address, unless they were given names to advertise.
  const auto parsed = parse_url("nats://" + other.address);
  if (parsed && parsed->host_type() == boost::urls::host_type::name)
    other.host = parsed->host_address();
  return other;
}

}  // namespace dicehall::cluster
