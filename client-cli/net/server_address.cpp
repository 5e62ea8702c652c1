#include "client-cli/net/server_address.hpp"

#include <algorithm>
#include <array>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"
#include "common/text/url.hpp"

namespace dicehall::client {
namespace {

constexpr std::string_view socket_path = "/v1/ws";

const char* usual_port(bool secure) {
  return secure ? "443" : "80";
}

/// Boost.URL would respell an IPv6 address, and token files are named after its spelling.
std::string as_in_a_url(const std::string& host) {
  return host.find(':') == std::string::npos ? host : "[" + host + "]";
}

/// False for an IP address, and for a name that only a local network can resolve. No public
/// authority gives a certificate for such a name.
bool is_public_name(std::string_view host) {
  constexpr std::array local_endings{".localhost", ".local", ".localdomain", ".internal",
                                     ".home.arpa", ".home",  ".lan",         ".corp"};
  if (host.ends_with('.')) host.remove_suffix(1);
  const std::size_t last_dot = host.rfind('.');
  return last_dot != std::string_view::npos && !parse_integer(host.substr(last_dot + 1)) &&
         std::ranges::none_of(local_endings, [&](const char* end) { return host.ends_with(end); });
}

}  // namespace

ServerAddress ServerAddress::parse(const std::string& text) {
  const bool has_scheme = text.find("://") != std::string::npos;
  const auto url = parse_url(has_scheme ? text : "ws://" + text);
  const std::string scheme = url ? std::string(url->scheme()) : "";
  const bool secure = scheme == "wss" || scheme == "https";
  if ((!secure && scheme != "ws" && scheme != "http") || url->host_address().empty() ||
      (url->has_port() && url->port_number() == 0)) {
    throw BadInput("is not an address like ws://127.0.0.1:7070 or wss://dice.example.org");
  }
  ServerAddress address{.host = url->host_address()};
  address.is_tls_implied = !has_scheme && !url->has_port() && is_public_name(address.host);
  address.secure = secure || address.is_tls_implied;
  if (has_scheme || address.secure) address.port = usual_port(address.secure);
  if (url->has_port()) address.port = url->port();
  std::string path(url->encoded_path());
  if (path.ends_with("/index.html")) path.erase(path.rfind('/') + 1);
  const bool is_socket =
      has_scheme && scheme.starts_with("ws") && !path.empty() && !path.ends_with('/');
  if (path.ends_with('/')) path.pop_back();
  address.path = is_socket || path.ends_with(socket_path) ? path : path.append(socket_path);
  return address;
}

std::string ServerAddress::follow(const std::string& code_or_link) {
  // Mail may have turned the code's dashes into characters that no URL may have.
  const std::size_t route = code_or_link.find("#/");
  if (route == std::string::npos) return code_or_link;
  const auto screen_and_code = split(std::string_view(code_or_link).substr(route + 1), "/");
  if (screen_and_code.size() != 2) throw BadInput("is a link with no id or code at its end");
  *this = parse(code_or_link.substr(0, route));
  return std::string(screen_and_code[1]);
}

bool ServerAddress::has_unusual_path() const {
  return !path.ends_with(socket_path);
}

std::string ServerAddress::hall_path() const {
  return has_unusual_path() ? "" : path.substr(0, path.size() - socket_path.size());
}

std::string ServerAddress::authority() const {
  return as_in_a_url(host) + ":" + port;
}

std::string ServerAddress::brief() const {
  if (has_unusual_path()) return url();
  if (!hall_path().empty()) return site() + "/";
  return secure ? site() : authority();
}

std::string ServerAddress::site() const {
  return (secure ? "https://" : "http://") +
         (port == usual_port(secure) ? as_in_a_url(host) : authority()) + hall_path();
}

}  // namespace dicehall::client
