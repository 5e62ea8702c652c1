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
           Case{"dice.example.org", "example.org:7070", true},
           Case{"dice.example.org", "example.org:443", false},
           Case{"192.0.2.7", "192.0.2.0/24", true},
           Case{"192.0.2.7", "192.0.3.0/24,2.7,192.0.2.0/99", false},
           Case{"[2001:db8::7]", "2001:db8::/32", true},
           Case{"[2001:db8::7]", "[2001:db8::7]:7070", true},
       }) {
    EXPECT_EQ(is_reached_directly(ServerAddress::parse(server), no_proxy), is_direct)
        << server << " with " << no_proxy;
  }
}

}  // namespace
}  // namespace dicehall::client
