#include "client-cli/net/proxy.hpp"

#include <algorithm>
#include <vector>

#include <boost/asio/ip/address.hpp>
#include <boost/asio/ip/network_v4.hpp>
#include <boost/asio/ip/network_v6.hpp>
#include <fmt/format.h>
#include <openssl/evp.h>

#include "common/files/text_file.hpp"
#include "common/flags/process.hpp"
#include "common/text/host_and_port.hpp"
#include "common/text/text.hpp"
#include "common/text/url.hpp"

namespace dicehall::client {
namespace {

namespace ip = boost::asio::ip;

/// The first that is set, or else the last.
const char* variable_in_use(std::initializer_list<const char*> names) {
  return *std::find_if(names.begin(), std::prev(names.end()),
                       [](const char* name) { return environment(name).has_value(); });
}

bool is_in_network(const ip::address& address, std::string_view network) {
  boost::system::error_code error;
  if (address.is_v4()) {
    const auto v4 = ip::make_network_v4(std::string(network), error);
    return !error && ip::network_v4(address.to_v4(), v4.prefix_length()).network() == v4.network();
  }
  const auto v6 = ip::make_network_v6(std::string(network), error);
  return !error && ip::network_v6(address.to_v6(), v6.prefix_length()).network() == v6.network();
}

bool is_in_domain(std::string_view host, std::string_view domain) {
  if (host.ends_with('.')) host.remove_suffix(1);
  if (domain.ends_with('.')) domain.remove_suffix(1);
  domain.remove_prefix(std::min(domain.find_first_not_of("*."), domain.size()));
  return host == domain || host.ends_with(fmt::format(".{}", domain));
}

bool is_named_by(const ServerAddress& server, std::string_view text) {
  // A network, or an IPv6 address without brackets, is no HOST:PORT.
  const auto [entry, port] = parse_host_and_port(text).value_or(HostAndPort{std::string(text)});
  if (port && port != parse_integer(server.port)) return false;
  if (entry == "*") return true;

  boost::system::error_code error;
  const ip::address address = ip::make_address(server.host, error);
  if (error) return is_in_domain(server.host, entry);
  if (entry.ends_with('*')) return server.host.starts_with(entry.substr(0, entry.size() - 1));
  const ip::address named = ip::make_address(entry, error);
  return error ? is_in_network(address, entry) : named == address;
}

}  // namespace

std::string basic_credentials(const std::string& user_and_password) {
  const std::vector<unsigned char> bytes(user_and_password.begin(), user_and_password.end());
  std::vector<unsigned char> encoded(bytes.size() / 3 * 4 + 5);
  const int length = EVP_EncodeBlock(encoded.data(), bytes.data(), static_cast<int>(bytes.size()));
  return "Basic " + std::string(encoded.begin(), encoded.begin() + length);
}

bool is_reached_directly(const ServerAddress& server, std::string_view no_proxy) {
  // To a proxy, these would mean its own machine.
  const std::string entries = "localhost,127.0.0.0/8,::1,0.0.0.0,::," + ascii_lowercase(no_proxy);
  return std::ranges::any_of(split(entries, ",; "),
                             [&](std::string_view entry) { return is_named_by(server, entry); });
}

std::optional<Proxy> Proxy::to_reach(const ServerAddress& server) {
  // As with curl. Under CGI, a request's `Proxy` header would set HTTP_PROXY.
  const char* variable =
      server.secure ? variable_in_use({"https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"})
                    : variable_in_use({"http_proxy", "all_proxy", "ALL_PROXY"});
  const auto text = environment(variable);
  const auto no_proxy = environment(variable_in_use({"no_proxy", "NO_PROXY"}));
  if (!text || is_reached_directly(server, no_proxy.value_or(""))) return {};

  const auto url = parse_url(text->find("://") == std::string::npos ? "http://" + *text : *text);
  // What follows a stray / ? or # may be part of a password, and must not be taken for the host.
  if (!url || url->scheme_id() != boost::urls::scheme::http || url->host_address().empty() ||
      url->encoded_path().size() > 1 || url->has_query() || url->has_fragment()) {
    throw BadInput(fmt::format(
        "{} is not like http://HOST:PORT or http://USER:PASSWORD@HOST:PORT, with any punctuation "
        "in the password percent-encoded. To do without it, add {} to no_proxy",
        variable, printable(server.host)));
  }
  return Proxy{.variable = variable,
               .host = url->host_address(),
               .port = url->port().empty() ? "1080" : std::string(url->port()),
               .credentials = url->has_userinfo() ? url->user() + ":" + url->password() : ""};
}

std::string Proxy::tunnel_request(const ServerAddress& server) const {
  std::string head = fmt::format("CONNECT {0} HTTP/1.1\r\nHost: {0}\r\n", server.authority());
  if (!credentials.empty())
    head += "Proxy-Authorization: " + basic_credentials(credentials) + "\r\n";
  return head + "\r\n";
}

std::string Proxy::objection(std::string_view head) const {
  const auto words = split(head, " \r\n");
  const bool is_http = words.size() >= 2 && words[0].starts_with("HTTP/");
  const std::int64_t status = is_http ? parse_integer(words[1]).value_or(0) : 0;
  if (status / 100 == 2) return "";
  if (status == 0) return name() + " does not answer in HTTP";
  if (status == 407) {
    return name() + (credentials.empty() ? " wants a password: give http://USER:PASSWORD@HOST:PORT"
                                         : " refused the user name and password");
  }
  return fmt::format("{} answered HTTP {}; no_proxy lists the hosts to reach without it", name(),
                     status);
}

std::string Proxy::name() const {
  return fmt::format("the proxy {} of {}", ServerAddress{.host = host, .port = port}.authority(),
                     variable);
}

}  // namespace dicehall::client
