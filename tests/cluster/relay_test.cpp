#include "server/cluster/relay/gateway.hpp"
#include "server/cluster/relay/host.hpp"
#include "tests/support/seeded_bytes.hpp"
#include "tests/support/support.hpp"

namespace dicehall::cluster {
namespace {

struct Mailbag final : PacketSink {
  explicit Mailbag(NodeId owner = NodeId{-7}) : own(owner) {}

  NodeId self() const override { return own; }
  void send(NodeId /*to*/, std::string packet) override { sent.push_back(std::move(packet)); }

  Packet open(std::size_t index) const { return Packet::read(sent.at(index)).value(); }

  NodeId own;
  std::vector<std::string> sent;
};

class Tunnels : public testing::Test {
 protected:
  Mailbag sink;
  Tunnel near_end{sink, NodeId{1}, Packet::Side::host, 3, {}};
  Tunnel far_end{sink, NodeId{-7}, Packet::Side::gateway, 3, {}};
};

TEST_F(Tunnels, FramesArriveWholeAndAnUpdateForManyIsSentOnce) {
  const std::string update(500, 'u');
  for (std::uint64_t i = 0; i < 100; ++i)
    near_end.send({Frame::Kind::message, ConnectionId{i}, update, {}, Pace::unhurried});
  near_end.send({.kind = Frame::Kind::answered, .id = -5});
  near_end.flush();
  const Packet packet = sink.open(0);
  EXPECT_EQ(packet.from, sink.self());
  ASSERT_EQ(packet.frames.size(), 101U);
  EXPECT_EQ(packet.frames[99].connection, ConnectionId{99});
  EXPECT_EQ(packet.frames[99].text, update);
  EXPECT_EQ(packet.frames[99].pace, Pace::unhurried);
  EXPECT_EQ(packet.frames[100].id, -5);
  EXPECT_EQ(packet.frames[100].text, "");
  EXPECT_LT(sink.sent[0].size(), 5 * update.size());
  EXPECT_FALSE(Packet::read(sink.sent[0].substr(0, 100)));
}

TEST_F(Tunnels, ASignInArrivesWhole) {
  const SignIn sent{{"p1", "A\"nn", true}, sha256("token"), true};
  near_end.send({.kind = Frame::Kind::signed_in, .text = write_sign_in(sent)});
  near_end.flush();
  const SignIn arrived = read_sign_in(sink.open(0).frames.at(0).text).value();
  EXPECT_EQ(arrived.name, sent.name);
  EXPECT_EQ(arrived.token_hash, sent.token_hash);
  EXPECT_TRUE(arrived.bot && arrived.follows);
}

TEST_F(Tunnels, NoPacketOutgrowsWhatNatsTakes) {
  for (char letter = 'a'; letter <= 'z'; ++letter)
    near_end.send({.text = std::string(65'536, letter)});
  near_end.flush();
  std::size_t frames = 0;
  for (std::size_t i = 0; i < sink.sent.size(); ++i) {
    EXPECT_LT(sink.sent[i].size(), 1U << 20U);
    frames += sink.open(i).frames.size();
  }
  EXPECT_EQ(frames, 26U);
}

TEST_F(Tunnels, TheNextBeatShowsThatTheLastPacketWasLost) {
  near_end.beat();
  near_end.send({.text = "lost"});
  near_end.flush();
  near_end.beat();
  EXPECT_TRUE(far_end.accept(sink.open(0), {}));
  EXPECT_FALSE(far_end.accept(sink.open(2), {}));
}

/// One client of a gateway. Every table is on the node `far`, whose host the test plays.
class Gateways : public testing::Test, private Sockets {
 protected:
  static constexpr ConnectionId client{1};
  static constexpr NodeId far{2};

  Gateways() {
    gateway.connect(client, {.address = "here", .player = SignIn{{"p1", "Ann"}}});
    ask();
  }

  /// Whether it has been passed on, and not refused.
  bool ask() {
    const std::size_t before = heard.size();
    static_cast<void>(
        gateway.receive(client, R"({"type":"act","table":"0000-0001","action":"roll"})"));
    for (const Located& located : std::exchange(locating, {})) located(far);
    gateway.flush();
    return heard.size() == before;
  }

  void tell(Frame::Kind kind) {
    far_end.send({kind, client, "0000-0001"});
    far_end.flush();
    gateway.receive(from_far.open(from_far.sent.size() - 1));
  }

  /// Whether the client is then asked to reconnect.
  bool lose_the_node() {
    gateway.keep_only({});
    gateway.ask_the_cut_off_to_reconnect(/*is_on_the_bus=*/false);
    EXPECT_FALSE(is_sent_away) << "not until it could come back";
    gateway.ask_the_cut_off_to_reconnect(/*is_on_the_bus=*/true);
    return is_sent_away;
  }

  void send(ConnectionId /*to*/, std::string_view text, Pace /*pace*/) override {
    heard.emplace_back(text);
  }
  void report_when_drained(ConnectionId /*connection*/) override {}
  void resume(ConnectionId /*connection*/) override {}
  void expel(ConnectionId /*connection*/, std::string_view /*reason*/) override {}
  void ask_to_reconnect(ConnectionId /*connection*/) override { is_sent_away = true; }

  Mailbag sink;
  Mailbag from_far{far};
  Tunnel far_end{from_far, sink.self(), Packet::Side::gateway, 1, {}};
  const HallSettings settings;
  Host host{sink, hall};
  MemberHall hall{settings, host, {}, seeded_bytes("relay"), {}, {}};
  std::vector<Located> locating;
  Gateway gateway{
      {sink, *this, settings,
       [this](const Route& /*route*/, Located located) { locating.push_back(std::move(located)); },
       hall}};
  std::vector<std::string> heard;
  bool is_sent_away = false;
};

TEST_F(Gateways, WhoIsCutOffFromATableIsSentAwayAndCannotActPastTheGap) {
  tell(Frame::Kind::hears);
  EXPECT_TRUE(lose_the_node());
  EXPECT_THAT(heard, ElementsAre(HasSubstr("unavailable")));
  EXPECT_FALSE(ask());
}

TEST_F(Gateways, WhoHearsNothingFromALostNodeStays) {
  tell(Frame::Kind::hears);
  tell(Frame::Kind::hears_no_more);
  EXPECT_FALSE(lose_the_node());
  EXPECT_TRUE(ask());
}

TEST_F(Gateways, ARequestForASilentNodeIsRefusedAtOnceUntilThatIsHeardAgain) {
  gateway.beat(Moment(std::chrono::seconds(1)));
  EXPECT_FALSE(ask());
  tell(Frame::Kind::answered);
  EXPECT_TRUE(ask());
}

}  // namespace
}  // namespace dicehall::cluster
