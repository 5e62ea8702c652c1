#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <vector>

#include "tools/arena/umpire.hpp"

namespace dicehall {

/// Which of an arena's games to save. Each party of strategies numbers its games from 1.
struct GameSelection {
  static constexpr std::size_t max_losses = 10;

  /// Takes "losses", "all", a number, or a range such as 5-8. Throws BadInput.
  void add(const std::string& item);
  bool is_empty() const { return !losses && ranges.empty(); }

  bool losses = false;  ///< The first that each strategy lost.
  std::vector<std::pair<std::int64_t, std::int64_t>> ranges;
};

/// Writes games into a folder, as the logs of practice tables. Any thread may offer one.
class SavedGames {
 public:
  /// All three throw BadInput if the folder cannot be written.
  SavedGames(const Terms& terms, std::filesystem::path folder, GameSelection selection);
  /// `party` names the strategies, in the order of the results.
  void offer(const std::string& party, std::int64_t number, const Bout& bout);
  /// Gives the number of files.
  std::int64_t finish();

 private:
  void save(const std::string& party, std::int64_t number, const Bout& bout);

  const Terms& terms_;
  std::filesystem::path folder_;
  GameSelection selection_;
  std::mutex mutex_;
  /// By loser, number and party. Threads finish games out of order, so these wait for the end.
  std::map<std::string_view, std::map<std::pair<std::int64_t, std::string>, Bout>> losses_;
  std::set<std::filesystem::path> files_;
};

}  // namespace dicehall
