#pragma once

#include "server/hall/async/signal.hpp"
#include "server/hall/hall.hpp"
#include "server/hall/limits/gate.hpp"

namespace dicehall::cluster {

/// A hall that shares its store with others, each of which holds some of the tables. This is all
/// that a cluster can ask of a hall, and all that it adds to one.
class MemberHall final : private Peers, public Hall {
 public:
  /// Takes a committed broadcast to the other halls. Unless it may be lost, it is in the store too.
  using Share = std::function<void(const Broadcast&)>;

  /// It begins without tables.
  MemberHall(const HallSettings& settings, Transport& transport, Share share,
             std::function<Bytes32()> random, const Recovered& recovered, Time now);

  /// A table arrives. One that cannot be restored is set aside.
  void adopt(const StoredTable& stored);
  void note_outage(Duration length);

  /// From another hall.
  void deliver(const Broadcast& broadcast);
  /// Wrong table ids are counted by one hall, but each must hide its private tables from the
  /// guesser.
  bool is_out_of_guesses(const ClientInfo& client);
  void use_up_guesses(ConnectionId connection);

  /// To be called once the other halls have acted on every erasure so far.
  std::vector<Signal> take_those_who_wait() { return std::exchange(waiting_, {}); }

  Gate& gate();

  /// The outbox's.
  Async<> until_sent();

 private:
  void share_listing(const Room& room) override;
  void share(const Broadcast& broadcast) override;
  Async<> until_erasures_are_heard() override;
  Async<Listings> listings(ListingQuery query) override;

  Share share_;
  std::vector<Signal> waiting_;
};

}  // namespace dicehall::cluster
