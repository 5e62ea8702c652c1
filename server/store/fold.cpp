#include "server/store/fold.hpp"

#include "server/store/packing.hpp"

namespace dicehall {

std::vector<Fold> folds_of(std::span<const NumberedUpdate> updates) {
  std::vector<Fold> folds;
  std::string lines;
  for (auto update = updates.begin(); update != updates.end();) {
    const Seq first = update->seq;
    Seq next = first;
    for (lines.clear(); update != updates.end() && update->seq == next &&
                        next - first < Fold::max_updates && lines.size() < Fold::max_bytes;
         ++update, ++next)
      lines.append(*update->text).push_back('\n');
    folds.push_back({first, next - 1, pack(lines, Packing::tight), players_named_in(lines)});
  }
  return folds;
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

void UpdateRange::add(Seq seq, std::string_view update) {
  if (seq != next_ || seq > last_) return;
  updates_.emplace_back(update);
  ++next_;
}

void UpdateRange::add_fold(Seq first, std::string_view packed) {
  const std::string lines = unpack(packed);
  for (const std::string_view update : lines_in(lines)) add(first++, update);
}

}  // namespace dicehall
