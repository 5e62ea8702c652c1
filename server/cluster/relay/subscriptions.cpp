#include "server/cluster/relay/subscriptions.hpp"

namespace dicehall::cluster {

using State = Subscriptions::Subscription::State;

Subscriptions::Subscription* Subscriptions::find(TableId table) {
  const auto found = subscriptions_.find(table);
  return found == subscriptions_.end() ? nullptr : &found->second;
}

void Subscriptions::begin(TableId table, const Subscription& subscription) {
  std::erase_if(subscriptions_, [&](const auto& entry) {
    return entry.second.over && (entry.second.passive || !subscription.passive);
  });
  subscriptions_[table] = subscription;
}

bool Subscriptions::admit(const Facts& update, Pace pace) {
  Subscription* subscription = find(update.table);
  if (subscription == nullptr) return true;
  const Seq seq = update.seq;
  // An old update answers a retry, unless it is part of a catch-up that has been overtaken.
  if (seq <= subscription->seq) return pace != Pace::catching_up;
  if (seq > subscription->seq + 1) {
    if (subscription->state == State::live) subscription->state = State::lost;
    return false;
  }
  subscription->seq = seq;
  subscription->over = update.over;
  return true;
}

bool Subscriptions::admit_chat(const Facts& line, Pace pace) {
  Subscription* subscription = find(line.table);
  if (subscription == nullptr) return true;
  if (line.lines_said <= subscription->lines_said) return pace != Pace::catching_up;
  subscription->lines_said = line.lines_said;
  return true;
}

void Subscriptions::lose(NodeId node) {
  for (auto& [table, subscription] : subscriptions_) {
    if (subscription.node == node && subscription.state != State::locating)
      subscription.state = State::lost;
  }
}

std::vector<TableId> Subscriptions::take_lost() {
  std::vector<TableId> lost;
  for (auto& [table, subscription] : subscriptions_) {
    if (subscription.state != State::lost) continue;
    subscription.state = State::locating;
    lost.push_back(table);
  }
  return lost;
}

}  // namespace dicehall::cluster
