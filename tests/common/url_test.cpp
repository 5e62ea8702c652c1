#include "common/text/url.hpp"

#include <fmt/format.h>

#include "common/text/host_and_port.hpp"
#include "tests/support/support.hpp"

namespace dicehall {
namespace {

std::string host_and_port_in(std::string_view text) {
  const auto parts = parse_host_and_port(text);
  if (!parts) return "neither";
  return parts->port ? fmt::format("{} {}", parts->host, *parts->port) : parts->host;
}

TEST(Url, ANameMayBeginLikeAnAddress) {
  const auto url = parse_url("HTTPS://192.0.2.7.Example.org:8443/a.b");
  ASSERT_TRUE(url);
  EXPECT_EQ(std::string(url->buffer()), "https://192.0.2.7.example.org:8443/a.b");
  EXPECT_EQ(url->host_address(), "192.0.2.7.example.org");
  EXPECT_EQ(url->path(), "/a.b");
  EXPECT_EQ(parse_url("http://ada:p%40%41@192.0.2.7.example.org").value().password(), "p@A");
}

TEST(Url, ABadPortIsNotTakenForAnother) {
  for (const std::string port : {"80x", "x", "65536", "70000", "99999", "18446744073709551616"})
    EXPECT_FALSE(parse_url("ws://example.org:" + port)) << port;
}

TEST(HostAndPort, TakesNamesAddressesAndZones) {
  EXPECT_EQ(host_and_port_in("example.org"), "example.org");
  EXPECT_EQ(host_and_port_in("0.0.0.0:0"), "0.0.0.0 0");
  EXPECT_EQ(host_and_port_in("[::]:65535"), ":: 65535");
  EXPECT_EQ(host_and_port_in("[fe80::1%eth0]:7070"), "fe80::1%eth0 7070");
}

TEST(HostAndPort, RefusesAnyOtherPartOfAUrl) {
  for (const char* text : {"", ":80", "a:b", "a:80/", "a?b", "ada@a", "http://a", "::1", "[::1%a"})
    EXPECT_EQ(host_and_port_in(text), "neither") << text;
}

}  // namespace
}  // namespace dicehall
