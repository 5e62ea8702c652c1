#pragma once

#include "client-cli/table/table_client.hpp"

namespace dicehall::client {

/// Prints how a game ended: the result, the ratings, the review, the verdict on the dice and the
/// statistics.
class GameEnding {
 public:
  GameEnding(Loop& loop, TableClient& table) : loop_(loop), table_(table) {}

  void tell_all(std::function<void()> done);
  /// Only the result and the ratings.
  void tell_result(std::function<void()> done);
  /// The table has changed, so the ratings may have come.
  void proceed();

 private:
  void tell_ratings();

  Loop& loop_;
  TableClient& table_;
  std::function<void()> after_ratings_;
  std::shared_ptr<bool> alive_ = std::make_shared<bool>();  ///< A timer may outlast it.
};

}  // namespace dicehall::client
