#include "server/cluster/relay/member_hall.hpp"

#include "server/hall/requests/handlers.hpp"

namespace dicehall::cluster {
namespace {

HallSettings for_a_shared_store(HallSettings settings) {
  // Each query is a round trip, and a commit has to end within the lease.
  settings.queries_per_commit = 2000;
  return settings;
}

}  // namespace

MemberHall::MemberHall(const HallSettings& settings, Transport& transport, Share share,
                       std::function<Bytes32()> random, const Recovered& recovered, Time now)
    : Hall(for_a_shared_store(settings), transport, std::move(random),
           {.orders = recovered.orders, .served_until = recovered.served_until}, now, *this),
      share_(std::move(share)) {}

void MemberHall::adopt(const StoredTable& stored) {
  services().rooms.adopt(stored);
}

void MemberHall::forget_tables() {
  services().outbox.drop_uncommitted();
  services().rooms.clear();
}

void MemberHall::restart_clocks() {
  services().rooms.restart_clocks();
}

bool MemberHall::resubscribe(ConnectionId connection, const Facts& wanted) {
  return Request(services(), services().sessions.at(connection), wanted.table)
      .serve([=](Request& request) {
        return dicehall::resubscribe(request, wanted.table, wanted.seq,
                                     wanted.kind == Facts::Kind::joined_passively);
      });
}

void MemberHall::deliver(const Broadcast& broadcast) {
  services().broadcaster.deliver(broadcast);
}

bool MemberHall::is_out_of_guesses(const Address& address) {
  return services().limiter.is_out_of_guesses(address);
}

void MemberHall::use_up_guesses(const Address& address) {
  services().limiter.use_up_guesses(address);
}

Async<> MemberHall::settle_ownership(std::function<void()> change) {
  return services().outbox.settle_ownership(std::move(change));
}

Async<> MemberHall::until_sent() {
  return services().outbox.until_sent();
}

void MemberHall::share_listing(const Room& room) {
  const Table& table = room.table;
  services().outbox.write(record::Listing{table.id(), table.type().name, table.is_listed(),
                                          table.over() ? "" : room.listing(), table.members(),
                                          table.awaited()});
}

void MemberHall::share(const Broadcast& broadcast) {
  services().outbox.after_commit([this, broadcast] { share_(broadcast); });
}

Async<Listings> MemberHall::listings(ListingQuery query) {
  return services().outbox.query(&Queries::listings_elsewhere, query);
}

}  // namespace dicehall::cluster
