#include "client-cli/net/server_address.hpp"

#include <boost/url/parse.hpp>
#include <boost/url/url_view.hpp>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

const char* usual_port(bool secure) {
  return secure ? "443" : "80";
}

}  // namespace

ServerAddress ServerAddress::parse(const std::string& text) {
  const bool has_scheme = text.find("://") != std::string::npos;
  const std::string whole = has_scheme ? text : "ws://" + text;
  const auto url = boost::urls::parse_uri(whole);
  const std::string scheme = url ? ascii_lowercase(url->scheme()) : "";
  const bool secure = scheme == "wss" || scheme == "https";
  if ((!secure && scheme != "ws" && scheme != "http") || url->host_address().empty() ||
      (url->has_port() && url->port_number() == 0)) {
    throw BadInput("is not an address like ws://127.0.0.1:7070 or wss://dice.example.org");
  }
  ServerAddress address{.host = ascii_lowercase(url->host_address()), .secure = secure};
  if (has_scheme) address.port = usual_port(secure);
  if (url->has_port()) address.port = url->port();
  if (url->encoded_path().size() > 1) address.path = std::string_view(url->encoded_path());
  return address;
}

std::string ServerAddress::authority() const {
  return (host.find(':') == std::string::npos ? host : "[" + host + "]") + ":" + port;
}

std::string ServerAddress::brief() const {
  if (path != ServerAddress{}.path) return url();
  return secure ? site() : authority();
}

std::string ServerAddress::site() const {
  const std::string whole = (secure ? "https://" : "http://") + authority();
  return port == usual_port(secure) ? whole.substr(0, whole.rfind(':')) : whole;
}

}  // namespace dicehall::client
