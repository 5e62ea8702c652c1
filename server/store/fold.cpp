#include "server/store/fold.hpp"

#include "server/store/packing.hpp"

namespace dicehall {

void add_update(std::vector<Fold>& folds, Seq seq, std::string_view update) {
  const auto has_room = [seq](const Fold& fold) {
    return seq == fold.last + 1 && seq < fold.first + Fold::max_updates &&
           fold.lines.size() < Fold::max_bytes;
  };
  if (folds.empty() || !has_room(folds.back())) folds.push_back({.first = seq});
  folds.back().last = seq;
  folds.back().lines.append(update).push_back('\n');
}

/// A name always stands beside its `player`, and no text of a user's has a bare quotation mark.
std::set<PlayerId> players_named_in(std::string_view stored) {
  constexpr std::string_view key = R"(player":")";
  std::set<PlayerId> players;
  for (std::size_t at = 0; (at = stored.find(key, at)) != std::string_view::npos;) {
    at += key.size();
    players.emplace(stored.substr(at, stored.find('"', at) - at));
  }
  return players;
}

void UpdateRange::add(Seq first, std::string_view lines) {
  for (const std::string_view update : lines_in(lines)) {
    if (first++ != next_ || next_ > last_) continue;
    updates_.emplace_back(update);
    ++next_;
  }
}

}  // namespace dicehall
