#include "client-cli/net/server_address.hpp"

#include "client-cli/net/proxy.hpp"
#include "common/files/text_file.hpp"
#include "tests/support/support.hpp"

namespace dicehall::client {
namespace {

TEST(ServerAddress, EveryWayToNameAHallUnderAPathIsOneServer) {
  for (const char* text : {"https://example.org/dice", "https://Example.org:443/dice/",
                           "https://example.org/dice/index.html", "https://example.org/dice/#/",
                           "wss://example.org/dice/", "wss://example.org/dice/v1/ws"}) {
    const auto server = ServerAddress::parse(text);
    EXPECT_EQ(server.url(), "wss://example.org:443/dice/v1/ws") << text;
    EXPECT_EQ(server.table_url("T"), "https://example.org/dice/#/table/T") << text;
    EXPECT_EQ(server.brief(), "https://example.org/dice/") << text;
  }
}

TEST(ServerAddress, APublicNameAloneMeansTls) {
  for (const auto& [text, url] : {
           std::pair{"dice.example.org", "wss://dice.example.org:443/v1/ws"},
           {"Example.org./dice/", "wss://example.org.:443/dice/v1/ws"},
           {"dice.example.org:7070", "ws://dice.example.org:7070/v1/ws"},
           {"http://dice.example.org", "ws://dice.example.org:80/v1/ws"},
       }) {
    EXPECT_EQ(ServerAddress::parse(text).url(), url);
    EXPECT_EQ(ServerAddress::parse(ServerAddress::parse(text).brief()).url(), url);
  }
  for (const std::string host : {"localhost", "classroom", "pi.local", "pi.local.", "a.localhost",
                                 "nas.home.arpa", "192.0.2.7", "[::1]", "[::ffff:192.0.2.7]"})
    EXPECT_EQ(ServerAddress::parse(host).url(), "ws://" + host + ":7070/v1/ws");
}

TEST(ServerAddress, AWebSocketMayHaveAPathOfItsOwn) {
  const auto server = ServerAddress::parse("wss://example.org/socket");
  EXPECT_EQ(server.url(), "wss://example.org:443/socket");
  EXPECT_EQ(server.hall_path(), "");
}

TEST(ServerAddress, ALinkGivesItsServerAndItsCode) {
  ServerAddress server;
  EXPECT_EQ(server.follow("K7QM-2XWD"), "K7QM-2XWD");
  EXPECT_THROW(server.follow("https://example.org/dice/#/"), BadInput);
  EXPECT_THROW(server.follow("ftp://example.org/#/table/K7QM-2XWD"), BadInput);
  EXPECT_EQ(server, ServerAddress{});
  EXPECT_EQ(server.follow("https://example.org/dice#/replay/K7QM-2XWD/"), "K7QM-2XWD");
  EXPECT_EQ(server.brief(), "https://example.org/dice/");
}

TEST(NoProxy, NamesDomainsAddressesNetworksAndPorts) {
  struct Case {
    const char* server;
    const char* no_proxy;
    bool is_direct;
  };
  for (const auto& [server, no_proxy, is_direct] : {
           Case{"localhost", "", true},
           Case{"127.0.0.2", "", true},
           Case{"[::1]", "", true},
           Case{"dice.example.org", "", false},
           Case{"dice.example.org", "*", true},
           Case{"dice.example.org", "other.example, Example.org", true},
           Case{"dice.example.org", ".example.org", true},
           Case{"dice.example.org", "*.example.org", true},
           Case{"dice.example.org", "ample.org", false},
           Case{"dice.example.org", "example.org:7070", false},
           Case{"dice.example.org", "example.org:443", true},
           Case{"192.0.2.7", "192.0.2.0/24", true},
           Case{"192.0.2.7", "192.0.3.0/24,2.7,192.0.2.0/99", false},
           Case{"[2001:db8::7]", "2001:db8::/32", true},
           Case{"[2001:db8::7]", "[2001:db8::7]:7070", true},
       }) {
    EXPECT_EQ(is_reached_directly(ServerAddress::parse(server), no_proxy), is_direct)
        << server << " with " << no_proxy;
  }
}

TEST(Proxy, ThePortIsCurlsUnlessOneIsGiven) {
  const auto port_with = [](const char* proxy) {
    setenv("no_proxy", "other.example", 1);
    setenv("https_proxy", proxy, 1);
    const auto found = Proxy::to_reach(ServerAddress::parse("wss://dice.example.org"));
    unsetenv("https_proxy");
    unsetenv("no_proxy");
    return found.value().port;
  };
  EXPECT_EQ(port_with("proxy.example"), "1080");
  EXPECT_EQ(port_with("http://proxy.example/"), "1080");
  EXPECT_EQ(port_with("http://proxy.example:80"), "80");
}

}  // namespace
}  // namespace dicehall::client
