#include "server/cluster/relay/gateway.hpp"
#include "server/cluster/relay/host.hpp"
#include "server/store/sqlite/sqlite_store.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/reading.hpp"
#include "tests/support/seeded_bytes.hpp"

namespace dicehall {
namespace {

using namespace cluster;

/// A host with its hall, and a gateway whose one client has a request out at the fuzzed node.
class FuzzedRelay final : PacketSink, Sockets {
 public:
  FuzzedRelay() {
    gateway_.connect(ConnectionId{1}, {.address = "here", .player = SignIn{{"p1", "Fuzz"}}});
    static_cast<void>(gateway_.receive(ConnectionId{1}, R"({"type":"join","table":"0000-0001"})"));
    settle();
  }

  void receive(std::string_view bytes) {
    const auto packet = Packet::read(bytes);
    if (packet && packet->to == Packet::Side::host) host_.receive(*packet, {});
    if (packet && packet->to == Packet::Side::gateway) gateway_.receive(*packet);
    gateway_.beat({});
    settle();
  }

  bool has_served() const { return messages_ != 0 || hall_.counts().unfinished_tables != 0; }

 private:
  void settle() {
    do {
      for (const Located& located : std::exchange(locating_, {})) located(NodeId{2});
      if (const Work* work = hall_.take_work()) {
        store_->commit(*work);
        hall_.committed();
      }
      read_for(hall_, *store_);
    } while (host_.serve_waiting() || !hall_.is_settled());
    host_.flush();
    gateway_.flush();
  }

  NodeId self() const override { return NodeId{1}; }
  void send(NodeId /*to*/, std::string packet) override {
    if (!Packet::read(packet)) throw std::logic_error("a node has sent what is no packet");
  }

  void send(ConnectionId /*to*/, std::string_view /*text*/, Pace /*pace*/) override { ++messages_; }
  void report_when_drained(ConnectionId connection) override { gateway_.drained(connection); }
  void resume(ConnectionId /*connection*/) override {}
  void expel(ConnectionId /*connection*/, std::string_view /*reason*/) override {}
  void ask_to_reconnect(ConnectionId /*connection*/) override {}

  const HallSettings settings_;
  std::unique_ptr<Store> store_ = open_sqlite_store(":memory:");
  std::vector<Located> locating_;
  Host host_{*this, hall_};
  MemberHall hall_{settings_,
                   host_,
                   [](const Broadcast& /*news*/) {},
                   seeded_bytes("fuzz"),
                   store_->recover(),
                   Time{std::chrono::days(20'000)}};
  Gateway gateway_{
      {*this, *this, settings_,
       [this](const Route& /*route*/, Located located) { locating_.push_back(std::move(located)); },
       hall_}};
  int messages_ = 0;
};

}  // namespace

bool fuzz_cluster(std::string_view bytes) {
  constexpr std::string_view separator = "\n--\n";
  FuzzedRelay relay;
  while (!bytes.empty()) {
    const std::string_view packet = bytes.substr(0, bytes.find(separator));
    relay.receive(packet);
    bytes.remove_prefix(std::min(bytes.size(), packet.size() + separator.size()));
  }
  return relay.has_served();
}

}  // namespace dicehall
