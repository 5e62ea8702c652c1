#include "server/cluster/node/node.hpp"

#include <utility>

namespace dicehall::cluster {

Node::Node(Surroundings surroundings, const HallSettings& settings, std::function<Bytes32()> random,
           const Recovered& recovered, Time now, Moment lease_began)
    : around_(std::move(surroundings)),
      now_(lease_began),
      host_(*this, hall_),
      hall_(
          settings, host_, [this](const Broadcast& broadcast) { share(broadcast); },
          std::move(random), recovered, now),
      locator_(around_.ownership, hall_),
      gateway_({*this, around_.sockets, settings,
                [this](Route route, Located located) {
                  locator_.locate(std::move(route), std::move(located));
                },
                hall_}),
      lease_good_until_(lease_began + around_.lease_length) {}

void Node::set_time(Moment now) {
  now_ = now;
  gateway_.set_time(now);
}

void Node::receive_packet(std::string packet) {
  inbox_.push_back(std::move(packet));
  around_.wake();
}

void Node::receive_broadcast(const Broadcast& broadcast) {
  hall_.deliver(broadcast);
  around_.wake();
}

void Node::receive_news_of_changes() {
  has_another_committed_ = true;
  attend_to_the_store();
}

void Node::send(NodeId to, std::string packet) {
  if (to == around_.self) {
    inbox_.push_back(std::move(packet));
  } else {
    around_.bus.send(to, packet);
  }
}

void Node::pump() {
  host_.set_open(may_serve());
  bool has_moved = host_.serve_waiting();
  for (; deliver_packets(); has_moved = true) host_.serve_waiting();
  has_moved |= may_serve() && !store_failing_ ? locator_.ask() : locator_.give_up();
  // While the store is down for all, a balancer would let nobody back in.
  if (may_serve() && !store_failing_)
    gateway_.ask_the_cut_off_to_reconnect(around_.bus.is_connected());
  if (has_moved) around_.wake();
}

/// A node that has been frozen or cut off stays silent until a commit shows that its lease holds.
bool Node::may_serve() const {
  return now_ < lease_good_until_ && !is_isolated_ && !is_giving_up_;
}

/// False if there were none.
bool Node::deliver_packets() {
  gateway_.flush();
  host_.flush();
  const auto arrived = std::exchange(inbox_, {});
  for (const std::string& bytes : arrived) {
    const auto packet = Packet::read(bytes);
    if (packet && packet->to == Packet::Side::gateway) gateway_.receive(*packet);
    // A request that comes now is left unanswered, until its tunnel is cut.
    if (packet && packet->to == Packet::Side::host && !is_leaving_) host_.receive(*packet, now_);
  }
  return !arrived.empty();
}

void Node::beat() {
  if (is_leaving_) return;
  pump();
  gateway_.beat(now_ - around_.lease_length / 2);
  host_.beat(now_ - around_.lease_length / 2);
  note_bus();
  // If only this node has lost the store, its tables' clocks will soon be running elsewhere.
  if (std::exchange(has_another_committed_, false) && now_ >= lease_good_until_)
    gateway_.ask_all_to_reconnect();
  // Players who cannot reach their table should not lose their turns for it.
  if (!on_bus_ || !may_serve()) hall_.note_outage(beat_interval());
  // An order may have been given while this node had no lease.
  if (next_check_of_orders_ <= now_) {
    next_check_of_orders_ = now_ + std::chrono::minutes(1);
    hall_.deliver({Broadcast::Kind::orders_changed});
  }
  attend_to_the_store();
  around_.wake();
}

void Node::commit_ended(Moment began, bool succeeded) {
  store_failing_ = !succeeded;
  if (succeeded) {
    // The store began counting later than this, so the lease cannot end before it.
    lease_good_until_ = began + around_.lease_length;
  } else if (!around_.ownership.is_lease_lost()) {
    // The store may have been down for all, and then the others need time to renew.
    patient_until_ = now_ + around_.lease_length;
  } else {
    lease_good_until_ = {};
    is_giving_up_ = false;
    host_.set_open(false);
    // It gets no bulletins now, so its clients' names and tokens may be out of date. If the store
    // has gone back in time, so may all that they have heard.
    gateway_.ask_all_to_reconnect();
    hall_.start_afresh();
    around_.ownership.start_afresh();
  }
}

std::optional<std::string_view> Node::trouble() const {
  if (!around_.bus.is_connected()) return "cannot reach NATS";
  if (!may_serve()) return "cannot renew the lease";
  return {};
}

Counts Node::counts() const {
  Counts counts = hall_.counts();
  gateway_.add_to(counts);
  return counts;
}

void Node::note_bus() {
  const bool was_on = std::exchange(on_bus_, around_.bus.is_connected());
  if (on_bus_ && !was_on) around_.log(Severity::info, "NATS is back");
  if (!on_bus_ && was_on)
    around_.log(Severity::error, "cannot reach NATS; only this node's tables can be played here");
  if (on_bus_) is_isolated_ = false;
}

void Node::share(const Broadcast& broadcast) {
  broadcast.may_be_lost() ? around_.bus.broadcast(broadcast) : around_.bus.announce_changes();
}

/// The commit that this causes also renews the lease.
void Node::attend_to_the_store() {
  if (adopting_.is_empty()) adopting_.add(adopt_orphans());
  may_have_bulletins_ = true;
  if (reading_.is_empty()) reading_.add(read_bulletins());
  around_.wake();
}

/// A bulletin leaves the store only in the commit that holds what was done about it.
Async<> Node::read_bulletins() {
  Bulletins done;
  while (!is_leaving_ && (std::exchange(may_have_bulletins_, false) || !done.empty())) {
    std::ranges::move(hall_.take_those_who_wait(), std::back_inserter(awaiting_erasures_));
    Bulletins next;
    bool are_erasures_heard = false;
    const auto read = [&, is_awaited = !awaiting_erasures_.empty()] {
      next = around_.ownership.next_bulletins(done);
      are_erasures_heard = is_awaited && !around_.ownership.is_an_erasure_unheard();
    };
    co_await hall_.settle_ownership(read);
    if (are_erasures_heard) {
      for (const Signal& heard : std::exchange(awaiting_erasures_, {})) heard();
    }
    for (const auto& [number, broadcast] : next) hall_.deliver(broadcast);
    done = std::move(next);
  }
}

Async<> Node::adopt_orphans() {
  // Few enough that the nodes share a dead one's tables, and that none stalls its own players.
  static constexpr std::int64_t tables_at_once = 64;
  Ownership& ownership = around_.ownership;
  while (!is_leaving_) {
    Members members;
    Recovered adopted;
    std::vector<PlayerId> being_deleted;
    const auto look = [&, on_bus = on_bus_, may_revoke = now_ >= patient_until_] {
      members = ownership.check_leases(on_bus, may_revoke);
      adopted =
          on_bus || !members.others_are_on_the_bus ? ownership.adopt(tables_at_once) : Recovered{};
      if (!adopted.live_tables.empty()) being_deleted = ownership.players_being_deleted();
    };
    co_await hall_.settle_ownership(look);
    take_in(adopted);
    // These tables may have had no node to hear of it, and would write the name back.
    for (const PlayerId& player : being_deleted) hall_.deliver({Broadcast::Kind::erasure, player});
    gateway_.keep_only(members.nodes);
    if (members.revoked_a_lease) around_.bus.announce_changes();
    withdraw_if_cut_off(members.others_are_on_the_bus);
    if (std::ssize(adopted.live_tables) < tables_at_once) break;
  }
}

void Node::take_in(const Recovered& adopted) {
  if (adopted.live_tables.empty()) return;
  around_.log(Severity::info, std::to_string(adopted.live_tables.size()) + " tables taken over");
  for (const StoredTable& table : adopted.live_tables) hall_.adopt(table);
}

/// Tables that only this node's clients can reach are better off with the others.
void Node::withdraw_if_cut_off(bool others_are_on_the_bus) {
  if (on_bus_ || !others_are_on_the_bus) cut_off_since_.reset();
  if (!on_bus_ && others_are_on_the_bus && !cut_off_since_) cut_off_since_ = now_;
  if (!cut_off_since_ || now_ < *cut_off_since_ + around_.lease_length ||
      std::exchange(is_isolated_, true))
    return;
  around_.log(Severity::warning,
              "the other nodes can reach NATS; giving them this one's tables and clients");
  gateway_.ask_all_to_reconnect();
  giving_up_.add(give_up_lease());
}

void Node::leave() {
  is_leaving_ = true;
  giving_up_.add(answer_and_give_up_lease());
  around_.wake();
}

Async<> Node::answer_and_give_up_lease() {
  co_await hall_.until_sent();
  co_await give_up_lease();
}

Async<> Node::give_up_lease() {
  is_giving_up_ = true;
  host_.flush();
  host_.set_open(false);
  around_.wake();
  const auto give_up = [this] { around_.ownership.give_up_lease(); };
  co_await hall_.settle_ownership(give_up);
  around_.bus.announce_changes();
  has_left_ = is_leaving_;
}

}  // namespace dicehall::cluster
