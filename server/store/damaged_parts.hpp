#pragma once

#include <set>
#include <vector>

#include "server/store/types.hpp"

namespace dicehall {

/// What a clean-up has found damaged, so that it holds up the rest only once.
class DamagedParts {
 public:
  /// Gives how many rows `expire` has deleted, unless that SQL table is known to be damaged.
  std::int64_t try_rows(std::string_view of, auto expire) {
    try {
      return rows_.contains(of) ? 0 : expire();
    } catch (const StoreDamage&) {
      rows_.insert(of);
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
  std::set<std::string_view> rows_;
  std::set<std::int64_t> tables_;
};

}  // namespace dicehall
