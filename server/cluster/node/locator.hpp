#pragma once

#include "server/cluster/node/ownership.hpp"
#include "server/cluster/relay/gateway.hpp"

namespace dicehall::cluster {

/// Gathers questions about who serves what, and puts many to the store at once.
class Locator {
 public:
  Locator(Ownership& ownership, MemberHall& hall) : ownership_(ownership), hall_(hall) {}

  void locate(Route route, Located located);
  /// Asks about what has gathered. False if nothing has, or it still waits for earlier answers.
  bool ask();
  /// Answers every open question with nothing. False if there were none.
  bool give_up();

 private:
  Async<> look_up(std::vector<Route> routes);

  Ownership& ownership_;
  MemberHall& hall_;
  std::vector<Route> routes_;
  std::vector<Located> gathered_;  ///< One for each of `routes_`.
  std::vector<Located> asked_;
  AsyncGroup asking_;
};

}  // namespace dicehall::cluster
