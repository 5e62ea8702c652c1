#include "server/cluster/node/locator.hpp"

#include <utility>

namespace dicehall::cluster {

void Locator::locate(Route route, Located located) {
  routes_.push_back(std::move(route));
  gathered_.push_back(std::move(located));
}

bool Locator::ask() {
  if (routes_.empty() || !asking_.is_empty()) return false;
  asked_ = std::exchange(gathered_, {});
  asking_.add(look_up(std::exchange(routes_, {})));
  return true;
}

Async<> Locator::look_up(std::vector<Route> routes) {
  std::vector<std::optional<NodeId>> owners;
  const auto find_owners = [&] { owners = ownership_.find_owners(routes); };
  co_await hall_.settle_ownership(find_owners);
  const auto asked = std::exchange(asked_, {});
  for (std::size_t i = 0; i < asked.size(); ++i) asked[i](owners.at(i));
}

bool Locator::give_up() {
  const bool any = !gathered_.empty() || !asked_.empty();
  routes_.clear();
  for (const Located& located : std::exchange(gathered_, {})) located({});
  for (const Located& located : std::exchange(asked_, {})) located({});
  return any;
}

}  // namespace dicehall::cluster
