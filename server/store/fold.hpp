#pragma once

#include "server/store/types.hpp"

// How both stores keep a table's older updates.

namespace dicehall {

/// Consecutive updates of one table, a line each. They are so alike that they pack into a sixth.
struct Fold {
  static constexpr Seq max_updates = 256;
  /// It takes no further update beyond this, so that reading one never costs much.
  static constexpr std::size_t max_bytes = std::size_t{256} * 1024;

  Seq first = 0;
  Seq last = 0;
  std::string lines;
};

/// Adds to the last of `folds`, or begins another if that is full or some updates are missing.
void add_update(std::vector<Fold>& folds, Seq seq, std::string_view update);

std::set<PlayerId> players_named_in(std::string_view stored);

/// Gathers the updates `after` + 1 to `last`, from pieces given in order. It ends at a gap.
class UpdateRange {
 public:
  UpdateRange(Seq after, Seq last) : next_(after + 1), last_(last) {}

  void add(Seq first, std::string_view lines);
  std::vector<std::string> take() { return std::move(updates_); }

 private:
  Seq next_;
  Seq last_;
  std::vector<std::string> updates_;
};

}  // namespace dicehall
