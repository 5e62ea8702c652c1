#pragma once

#include <set>
#include <vector>

#include "server/store/types.hpp"

namespace dicehall {

/// What expiry has found damaged, so that it holds up the rest only once.
class DamagedParts {
 public:
  /// Gives how many `expire` has deleted, unless the players are known to be damaged.
  std::int64_t try_players(auto expire) {
    try {
      return has_players_ ? 0 : expire();
    } catch (const StoreDamage&) {
      has_players_ = true;
      throw;
    }
  }

  /// Gives what `expire` gives.
  auto try_tables(const std::vector<std::int64_t>& ids, auto expire) {
    try {
      return expire();
    } catch (const StoreDamage&) {
      tables_.insert(ids.begin(), ids.end());
      throw;
    }
  }

  const std::set<std::int64_t>& tables() const { return tables_; }

 private:
  bool has_players_ = false;
  std::set<std::int64_t> tables_;
};

}  // namespace dicehall
