#include "server/hall/interface/ip_address.hpp"

#include "tests/support/support.hpp"

namespace dicehall {
namespace {

IpAddress ip(std::string_view text) {
  return IpAddress::parse(text).value();
}

TEST(IpAddress, CountsIpv4ByAddressAndIpv6ByItsFirstHalf) {
  EXPECT_EQ(ip("192.0.2.7").counted(), "192.0.2.7");
  EXPECT_EQ(ip("::ffff:192.0.2.7").counted(), "192.0.2.7");
  EXPECT_EQ(ip("2001:DB8:1:2:3:4:5:6").counted(), "2001:db8:1:2::/64");
  EXPECT_EQ(ip("2001:db8:1:2::/64").counted(), "2001:db8:1:2::/64");
  EXPECT_EQ(ip("fe80::1%eth0").counted(), "fe80::/64");
}

TEST(IpAddress, ANetworkEndsAtItsPrefix) {
  EXPECT_TRUE(ip("172.16.0.0/12").contains(ip("172.31.255.255")));
  EXPECT_FALSE(ip("172.16.0.0/12").contains(ip("172.32.0.0")));
  EXPECT_FALSE(ip("0.0.0.0/0").contains(ip("::1")));
  EXPECT_TRUE(ip("fc00::/7").contains(ip("fd12::1")));
  EXPECT_FALSE(ip("127.0.0.1").contains(ip("127.0.0.2")));
}

TEST(IpAddress, RefusesWhatIsNone) {
  for (const char* text :
       {"", "abc", "1.2.3", "1.2.3.4/33", "::/129", "1.2.3.4/", "1.2.3.4/-1", "host.example"}) {
    EXPECT_FALSE(IpAddress::parse(text)) << text;
  }
}

TEST(IpAddress, TheForwardedClientIsTheLastHopThatIsNoTrustedProxy) {
  const std::array proxies{ip("10.0.0.0/8")};
  const auto client = [&](std::string_view header) {
    const auto found = forwarded_client(header, proxies);
    return found ? found->counted() : "nobody";
  };
  EXPECT_EQ(client("198.51.100.1, 192.0.2.7, 10.0.0.2"), "192.0.2.7");
  EXPECT_EQ(client("10.0.0.3, 10.0.0.2"), "10.0.0.3");
  EXPECT_EQ(client("192.0.2.7:4711"), "192.0.2.7");
  EXPECT_EQ(client("[2001:db8::1]:4711"), "2001:db8::/64");
  EXPECT_EQ(client("192.0.2.7, unknown"), "nobody");
  EXPECT_EQ(client(""), "nobody");
}

}  // namespace
}  // namespace dicehall
