#pragma once

#include <chrono>
#include <vector>

#include "server/store/records.hpp"

namespace dicehall {

/// Tells whether there is a crowd to gather into one commit. It counts tables and not moves, since
/// a few tables of bots move often, but only once they have been answered.
class RecentTables {
 public:
  using Clock = std::chrono::steady_clock;

  void note(const std::vector<Record>& committed, Clock::time_point now) {
    for (const Record& record : committed) {
      const auto* update = std::get_if<record::Update>(&record);
      if (update == nullptr) continue;
      std::erase_if(latest_, [&](const Move& move) { return move.table == update->table; });
      if (latest_.size() == crowd) latest_.erase(latest_.begin());
      latest_.push_back({update->table, now});
    }
  }

  /// Whether four or more are likely to move in the next `interval`.
  bool are_a_crowd(Clock::time_point now, Clock::duration interval) const {
    return latest_.size() == crowd && now - latest_.front().at < interval * std::int64_t{crowd / 4};
  }

 private:
  static constexpr std::size_t crowd = 16;

  struct Move {
    TableId table;
    Clock::time_point at;
  };

  std::vector<Move> latest_;  ///< One for each table, with the oldest first.
};

}  // namespace dicehall
