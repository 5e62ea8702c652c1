#include "common/text/host_and_port.hpp"

#include <boost/algorithm/string/erase.hpp>

#include "common/text/url.hpp"

namespace dicehall {
namespace {

/// The %eth0 of [fe80::1%eth0], which is no part of a URL's grammar.
std::string zone_in(std::string_view text) {
  const std::size_t start = text.find('%');
  const std::size_t end = text.find(']');
  return text.starts_with('[') && start < end ? std::string(text.substr(start, end - start)) : "";
}

}  // namespace

std::optional<HostAndPort> parse_host_and_port(std::string_view text) {
  const std::string zone = zone_in(text);
  const std::string authority = boost::erase_first_copy(std::string(text), zone);
  const auto url = parse_url("tcp://" + authority);
  if (!url || url->host_address().empty() ||
      url->encoded_host_and_port().size() != authority.size())
    return {};
  return HostAndPort{url->host_address() + zone,
                     url->port().empty() ? std::nullopt : std::optional(url->port_number())};
}

}  // namespace dicehall
