#pragma once

#include "server/store/damaged_parts.hpp"
#include "server/store/sqlite/update_log.hpp"
#include "server/store/store.hpp"

namespace dicehall {

class SqliteMaintenance final : public Maintenance {
 public:
  SqliteMaintenance(sqlite::Database& database, UpdateLog& log) : database_(database), log_(log) {}

  Expired expire(const Cutoffs& cutoffs) override;
  bool tidy() override { return log_.trim(); }
  std::optional<PlayerId> redeem(const Bytes32& code_hash, const Bytes32& token_hash,
                                 Time now) override;
  void note_seen(const std::vector<PlayerId>& players, Time at) override;
  void note_addresses(const std::map<PlayerId, std::string>& addresses) override;
  bool file_report(const Report& report) override;
  bool dismiss_report(std::int64_t number) override;
  std::vector<Service> note_service(const Service& service) override;
  std::optional<std::int64_t> erase_player(const Player& player, std::int64_t from,
                                           Unerased& unerased) override;

  /// Deleting takes room too, so expiry then does as little as it can at a time.
  bool is_short_of_disk = false;

 private:
  // sqlite_erasure.cpp
  void erase_in_tails(const Player& player, Unerased& unerased);
  /// Gives where to go on.
  std::int64_t erase_in_commits(const Player& player, std::int64_t from, Unerased& unerased);
  /// False if there were none.
  bool erase_some_mentions(const Player& player, Unerased& unerased);
  /// In its header, its snapshot, and the fold that ends with `last`.
  void erase_in_table(const Player& player, TableId table, Seq last, Unerased& unerased);
  /// False if they had none.
  bool erase_some_chat(const Player& player, Unerased& unerased);
  void erase_results(const Player& player);
  void erase_in_reports(const Player& player);

  /// Gives how many players it has seen to.
  std::int64_t expire_players(const Cutoffs& cutoffs, Expired& expired);
  /// Its row's number.
  std::optional<std::int64_t> oldest_table(const char* select, Time cutoff);
  /// True if that was the last part.
  bool expire_part_of(std::int64_t number);

  sqlite::Database& database_;
  UpdateLog& log_;
  DamagedParts damaged_;
};

}  // namespace dicehall
