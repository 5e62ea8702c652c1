#pragma once

#include <span>

#include "server/store/types.hpp"

// How both stores keep a table's older updates.

namespace dicehall {

struct NumberedUpdate {
  Seq seq = 0;
  Text text;
};

/// Consecutive updates of one table, a line each, packed together. They are so alike that they
/// shrink to a sixth.
struct Fold {
  static constexpr Seq max_updates = 256;
  /// It takes no further update beyond this, so that reading one never costs much.
  static constexpr std::size_t max_bytes = std::size_t{256} * 1024;

  Seq first = 0;
  Seq last = 0;
  std::string packed;
  std::set<PlayerId> players;  ///< Whose names it may hold.
};

/// `updates` are in order, but some may be missing.
std::vector<Fold> folds_of(std::span<const NumberedUpdate> updates);

std::set<PlayerId> players_named_in(std::string_view stored);

/// Gathers the updates `after` + 1 to `last`, from pieces given in order. It ends at a gap.
class UpdateRange {
 public:
  UpdateRange(Seq after, Seq last) : next_(after + 1), last_(last) {}

  void add(Seq seq, std::string_view update);
  void add_fold(Seq first, std::string_view packed);
  std::vector<std::string> take() { return std::move(updates_); }

 private:
  Seq next_;
  Seq last_;
  std::vector<std::string> updates_;
};

}  // namespace dicehall
