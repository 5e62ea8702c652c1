#include "server/cluster/relay/subscriptions.hpp"
#include "server/cluster/relay/tunnel.hpp"
#include "tests/support/support.hpp"

namespace dicehall::cluster {
namespace {

struct Mailbag final : PacketSink {
  NodeId self() const override { return NodeId{-7}; }
  void send(NodeId /*to*/, std::string packet) override { sent.push_back(std::move(packet)); }

  Packet open(std::size_t index) const { return Packet::read(sent.at(index)).value(); }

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

TEST_F(Tunnels, FactsArriveBesideTheirMessagesAndNoOthers) {
  const Facts update{Facts::Kind::update, true, {42}, 7};
  const Facts welcome{.kind = Facts::Kind::welcome,
                      .player = std::make_shared<SignIn>(SignIn{{"p1", "A\"nn", true}})};
  for (const Facts& facts : {update, update, Facts{}, welcome})
    near_end.send({.kind = Frame::Kind::message, .text = "any text", .facts = facts});
  near_end.flush();
  const auto frames = sink.open(0).frames;
  ASSERT_EQ(frames.size(), 4U);
  EXPECT_EQ(frames[1].facts, update);
  EXPECT_EQ(frames[2].facts, Facts{});
  EXPECT_EQ(frames[3].facts.player->name, "A\"nn");
  EXPECT_EQ(frames[3].text, "any text");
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

TEST(Subscriptions, AnUpdateAfterAGapIsHeldBackAndTheTableSoughtAgain) {
  const TableId table{42};
  const auto update = [&](Seq seq) { return Facts{Facts::Kind::update, false, table, seq}; };
  Subscriptions subscriptions;
  subscriptions.begin(table, {NodeId{1}, 4});
  EXPECT_TRUE(subscriptions.admit(update(5), Pace::prompt));
  EXPECT_TRUE(subscriptions.admit(update(5), Pace::prompt)) << "the answer to a retry";
  EXPECT_FALSE(subscriptions.admit(update(5), Pace::catching_up));
  EXPECT_THAT(subscriptions.take_lost(), IsEmpty());
  EXPECT_FALSE(subscriptions.admit(update(7), Pace::prompt));
  EXPECT_THAT(subscriptions.take_lost(), ElementsAre(table));
  EXPECT_EQ(subscriptions.find(table)->seq, 5);
}

TEST(Subscriptions, OfTheChatThatIsSentAgainOnlyWhatWasMissedIsPassedOn) {
  const TableId table{42};
  const auto line = [&](std::int64_t number) {
    return Facts{.table = table, .lines_said = number};
  };
  Subscriptions subscriptions;
  subscriptions.begin(table, {.lines_said = 2});
  EXPECT_TRUE(subscriptions.admit_chat(line(3), Pace::prompt));
  EXPECT_FALSE(subscriptions.admit_chat(line(2), Pace::catching_up));
  EXPECT_FALSE(subscriptions.admit_chat(line(3), Pace::catching_up));
  EXPECT_TRUE(subscriptions.admit_chat(line(5), Pace::catching_up));
}

}  // namespace
}  // namespace dicehall::cluster
