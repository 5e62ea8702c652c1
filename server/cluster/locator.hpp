#pragma once

#include "server/cluster/gateway.hpp"
#include "server/cluster/ownership.hpp"

namespace dicehall::cluster {

/// Gathers questions about who serves what, and puts many to the database at once.
class Locator {
 public:
  Locator(PostgresStore& store, NodeId self, std::function<Hall&()> hall)
      : store_(store), self_(self), hall_(std::move(hall)) {}

  void locate(Subject subject, Located located);
  /// Asks about what has gathered, unless it is still waiting for earlier answers.
  void ask();
  /// Answers every open question with nothing.
  void give_up();

 private:
  PostgresStore& store_;
  NodeId self_;
  std::function<Hall&()> hall_;
  std::vector<Subject> subjects_;
  std::vector<Located> gathered_;  ///< One for each of `subjects_`.
  std::vector<Located> asked_;
  bool is_asking_ = false;
};

}  // namespace dicehall::cluster
