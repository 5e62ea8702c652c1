// What a Gateway makes of the hosts' messages, and how it finds a table again.

#include <algorithm>

#include "server/cluster/relay/gateway.hpp"

namespace dicehall::cluster {

using enum Subscriptions::Subscription::State;

void Gateway::handle(Client& client, NodeId from, const Frame& frame) {
  switch (frame.kind) {
    case Frame::Kind::message:
      if (note_facts(client, from, frame)) {
        around_.clients.send(client.id, frame.text, frame.pace, frame.facts);
      } else {
        unsettled_.insert(client.id);
      }
      return;
    case Frame::Kind::answered: {
      const auto sent = std::ranges::find_if(client.unanswered, [&](const Sent& one) {
        return one.node == from && one.id == frame.id;
      });
      if (sent != client.unanswered.end()) client.unanswered.erase(sent);
      proceed(client);
      return;
    }
    case Frame::Kind::report_when_drained:
      if (std::ranges::count(client.hosts, from) == 0) return;
      client.awaiting_drain.push_back(from);
      around_.clients.report_when_drained(client.id);
      return;
    case Frame::Kind::expel:
      around_.clients.expel(client.id, frame.text);
      return;
    default:
      return;
  }
}

bool Gateway::note_facts(Client& client, NodeId from, const Frame& message) {
  const Facts& facts = message.facts;
  switch (facts.kind) {
    case Facts::Kind::update:
      return client.subscriptions.admit(facts, message.pace);
    case Facts::Kind::chat:
      return client.subscriptions.admit_chat(facts, message.pace);
    case Facts::Kind::welcome:
      client.info.player = *facts.player;
      // A request that came right behind `hello` was routed as a stranger's.
      if (client.held && !client.is_waiting) read_held(client);
      return true;
    case Facts::Kind::queued:
      client.queued_at = from;
      return true;
    case Facts::Kind::unqueued:
      client.queued_at.reset();
      return true;
    case Facts::Kind::matched:
      client.queued_at.reset();
      [[fallthrough]];
    case Facts::Kind::joined:
    case Facts::Kind::joined_passively:
      client.subscriptions.begin(
          facts.table, {from, facts.seq, facts.over, facts.kind == Facts::Kind::joined_passively,
                        facts.lines_said});
      return true;
    case Facts::Kind::left:
      client.subscriptions.end(facts.table);
      return true;
    case Facts::Kind::resubscribed:
    case Facts::Kind::resubscribe_later:
    case Facts::Kind::table_gone:
      return note_resubscription(client, facts);
    default:
      return true;
  }
}

/// Only one that succeeds has something for the client: who is away.
bool Gateway::note_resubscription(Client& client, const Facts& facts) {
  auto* subscription = client.subscriptions.find(facts.table);
  if (subscription == nullptr || subscription->state != asking) return false;
  if (facts.kind == Facts::Kind::table_gone) {
    // The store has gone back in time, or the table has expired. The client must see for itself.
    if (!subscription->over) around_.clients.ask_to_reconnect(client.id);
    client.subscriptions.end(facts.table);
    return false;
  }
  subscription->state = facts.kind == Facts::Kind::resubscribed ? live : lost;
  return subscription->state == live && !facts.over;
}

void Gateway::seek_lost_tables(Client& client) {
  for (const TableId table : client.subscriptions.take_lost()) {
    around_.locate({Route::Kind::table, table},
                   [this, table, connection = client.id](std::optional<NodeId> owner) {
                     if (Client* seeker = find(connection)) resubscribe(*seeker, table, owner);
                   });
  }
}

void Gateway::resubscribe(Client& client, TableId table, std::optional<NodeId> owner) {
  auto* subscription = client.subscriptions.find(table);
  if (subscription == nullptr || subscription->state != locating) return;
  if (!owner) {
    subscription->state = lost;
    unsettled_.insert(client.id);
    return;
  }
  subscription->state = asking;
  subscription->node = *owner;
  connect_to(client, *owner)
      .send({.kind = Frame::Kind::resubscribe,
             .connection = client.id,
             .facts = {.kind = subscription->passive ? Facts::Kind::joined_passively
                                                     : Facts::Kind::joined,
                       .table = table,
                       .seq = subscription->seq}});
}

}  // namespace dicehall::cluster
