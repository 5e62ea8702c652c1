#pragma once

#include <algorithm>
#include <vector>

#include "protocol/table_parts.hpp"
#include "server/store/types.hpp"

namespace dicehall {

/// The latest players to have left a table while it was playing.
class Leavers {
 public:
  using Leaver = message::Leaver;

  const std::vector<Leaver>& list() const { return list_; }

  void add(Leaver leaver) {
    constexpr std::size_t most = 64;
    std::erase_if(list_, [&](const Leaver& known) { return known.player == leaver.player; });
    if (list_.size() == most) list_.erase(list_.begin());
    list_.push_back(std::move(leaver));
  }

  /// For one who comes back, so that no retry from their old seat fits the new one.
  std::int64_t least_step_of(const PlayerId& player) const {
    const auto known = std::ranges::find(list_, player, &Leaver::player);
    return known == list_.end() ? 0 : known->step;
  }

  std::optional<std::string> name_of(const PlayerId& player) const {
    const auto known = std::ranges::find(list_, player, &Leaver::player);
    return known == list_.end() ? std::nullopt : std::optional(known->name);
  }

  void rename(const PlayerId& player, std::string_view name) {
    const auto known = std::ranges::find(list_, player, &Leaver::player);
    if (known != list_.end()) known->name = name;
  }

  void restore(const JsonValue& snapshot) {
    if (!snapshot.find("leavers")) return;
    for (const JsonValue& one : snapshot["leavers"].items()) add(read_as<Leaver>(one));
  }

 private:
  std::vector<Leaver> list_;
};

}  // namespace dicehall
