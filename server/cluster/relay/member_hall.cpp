#include "server/cluster/relay/member_hall.hpp"

#include "server/hall/requests/services.hpp"

namespace dicehall::cluster {

MemberHall::MemberHall(const HallSettings& settings, Transport& transport, Share share,
                       std::function<Bytes32()> random, const Recovered& recovered, Time now)
    : Hall(settings, transport, std::move(random),
           {.orders = recovered.orders, .services = recovered.services}, now, *this),
      share_(std::move(share)) {}

void MemberHall::adopt(const StoredTable& stored) {
  services().rooms.adopt(stored);
}

void MemberHall::note_outage(Duration length) {
  services().rooms.note_outage(length);
}

void MemberHall::deliver(const Broadcast& broadcast) {
  services().broadcaster.deliver(broadcast);
}

bool MemberHall::is_out_of_guesses(const ClientInfo& client) {
  return client.player && services().limiter.is_out_of_guesses({client.address, client.player->id});
}

void MemberHall::use_up_guesses(ConnectionId connection) {
  const Payer guesser = services().sessions.at(connection).payer();
  services().limiter.guesses.use_up(guesser.address);
  services().limiter.own_guesses.use_up(guesser.player);
}

Gate& MemberHall::gate() {
  return services().gate;
}

Async<> MemberHall::until_sent() {
  return services().outbox.until_sent();
}

void MemberHall::share_listing(const Room& room) {
  const Activity& activity = *room.activity;
  services().outbox.write(record::Listing{activity.id(), activity.game_name(), room.is_in_lobby(),
                                          activity.over() ? "" : room.listing(), activity.members(),
                                          activity.awaited()});
}

void MemberHall::share(const Broadcast& broadcast) {
  if (!broadcast.may_be_lost()) {
    services().outbox.write(record::Bulletin{static_cast<std::int64_t>(broadcast.kind),
                                             broadcast.player, broadcast.text});
  }
  services().outbox.after_commit([this, broadcast] { share_(broadcast); });
}

Async<> MemberHall::until_erasures_are_heard() {
  const Signal heard = waiting_.emplace_back();
  co_await heard;
}

Async<Listings> MemberHall::listings(ListingQuery query) {
  return services().reader.query(&Queries::listings_elsewhere, query);
}

}  // namespace dicehall::cluster
