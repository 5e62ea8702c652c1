#pragma once

#include <map>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

#include "server/hall/interface/ip_address.hpp"
#include "server/hall/rooms/room.hpp"

namespace dicehall {

/// What spans this hall's unfinished tables: which are in the lobby, and who has to do with which.
class TableIndex {
 public:
  struct Paid {
    std::size_t active = 0;
    std::size_t dormant = 0;
  };

  /// Call it whenever a table's seats, payer or dormancy change, or it ends.
  void refresh(const Room& room);

  std::size_t table_count() const { return known_.size(); }
  const std::set<TableId>& unfinished() const { return unfinished_; }
  /// Of one game, or of all.
  const std::set<TableId>& lobby(std::optional<std::string_view> game) const;
  Paid paid_for_by(const Address& address) const;
  /// The tables where the player sits or is invited, or that the player created.
  std::vector<TableId> tables_of(const PlayerId& player) const;
  /// The first `count` of those who have such tables, after `after`.
  std::vector<PlayerId> players(const PlayerId& after, std::size_t count) const;

 private:
  struct Known {
    std::vector<PlayerId> people;
    Address payer;
    bool is_dormant = false;
  };

  void forget(TableId table);

  std::unordered_map<TableId, Known> known_;
  std::unordered_map<Address, Paid> by_payer_;
  std::set<std::pair<PlayerId, TableId>> by_player_;
  std::set<TableId> unfinished_;
  std::map<std::optional<std::string_view>, std::set<TableId>> lobbies_;
};

}  // namespace dicehall
