#include "server/cluster/hearings.hpp"
#include "server/cluster/tunnel.hpp"
#include "tests/support/support.hpp"

namespace dicehall::cluster {
namespace {

struct Mailbag final : Post {
  NodeId self() const override { return NodeId{-7}; }
  void send(NodeId /*to*/, std::string envelope) override { sent.push_back(std::move(envelope)); }
  void share(const Bulletin& /*bulletin*/) override {}

  Envelope open(std::size_t index) const { return Envelope::read(sent.at(index)).value(); }

  std::vector<std::string> sent;
};

class Tunnels : public testing::Test {
 protected:
  Mailbag post;
  Tunnel near_end{post, NodeId{1}, Envelope::Side::host, 3, {}};
  Tunnel far_end{post, NodeId{-7}, Envelope::Side::gateway, 3, {}};
};

TEST_F(Tunnels, FramesArriveWholeAndAnUpdateForManyIsSentOnce) {
  const std::string update(500, 'u');
  for (std::uint64_t i = 0; i < 100; ++i)
    near_end.send({Frame::Kind::message, ConnectionId{i}, update, {}, Pace::unhurried});
  near_end.send({.kind = Frame::Kind::answered, .id = -5});
  near_end.flush();
  const Envelope envelope = post.open(0);
  EXPECT_EQ(envelope.from, post.self());
  ASSERT_EQ(envelope.frames.size(), 101U);
  EXPECT_EQ(envelope.frames[99].connection, ConnectionId{99});
  EXPECT_EQ(envelope.frames[99].text, update);
  EXPECT_EQ(envelope.frames[99].pace, Pace::unhurried);
  EXPECT_EQ(envelope.frames[100].id, -5);
  EXPECT_EQ(envelope.frames[100].text, "");
  EXPECT_LT(post.sent[0].size(), 5 * update.size());
  EXPECT_FALSE(Envelope::read(post.sent[0].substr(0, 100)));
}

TEST_F(Tunnels, NoEnvelopeOutgrowsWhatNatsTakes) {
  for (char letter = 'a'; letter <= 'z'; ++letter)
    near_end.send({.text = std::string(65'536, letter)});
  near_end.flush();
  std::size_t frames = 0;
  for (std::size_t i = 0; i < post.sent.size(); ++i) {
    EXPECT_LT(post.sent[i].size(), 1U << 20U);
    frames += post.open(i).frames.size();
  }
  EXPECT_EQ(frames, 26U);
}

TEST_F(Tunnels, TheNextBeatShowsThatTheLastEnvelopeWasLost) {
  near_end.beat();
  near_end.send({.text = "lost"});
  near_end.flush();
  near_end.beat();
  EXPECT_TRUE(far_end.accept(post.open(0), {}));
  EXPECT_FALSE(far_end.accept(post.open(2), {}));
}

TEST(Hearings, AnUpdateAfterAGapIsHeldBackAndTheTableSoughtAgain) {
  const TableId table{42};
  const auto update = [&](Seq seq) {
    JsonWriter json;
    json.begin_message("update").field("table", table).field("seq", seq);
    return json.field("status", "playing").end_object().take();
  };
  Hearings hearings;
  hearings.begin(table, {NodeId{1}, 4});
  EXPECT_TRUE(hearings.admit(update(5), Pace::prompt));
  EXPECT_TRUE(hearings.admit(update(5), Pace::prompt)) << "the answer to a retry";
  EXPECT_FALSE(hearings.admit(update(5), Pace::catching_up));
  EXPECT_THAT(hearings.take_lost(), IsEmpty());
  EXPECT_FALSE(hearings.admit(update(7), Pace::prompt));
  EXPECT_THAT(hearings.take_lost(), ElementsAre(table));
  EXPECT_EQ(hearings.find(table)->seq, 5);
}

}  // namespace
}  // namespace dicehall::cluster
