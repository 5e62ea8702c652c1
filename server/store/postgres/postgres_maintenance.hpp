#pragma once

#include "server/store/damaged_parts.hpp"
#include "server/store/postgres/connection.hpp"
#include "server/store/store.hpp"

namespace dicehall {

class PostgresMaintenance final : public Maintenance {
 public:
  explicit PostgresMaintenance(postgres::Connection& connection) : connection_(connection) {}

  Expired expire(const Cutoffs& cutoffs) override;
  bool tidy() override;
  std::optional<PlayerId> redeem(const Bytes32& code_hash, const Bytes32& token_hash,
                                 Time now) override;
  void note_seen(const std::vector<PlayerId>& players, Time at) override;
  void note_addresses(const std::map<PlayerId, std::string>& addresses) override;
  bool file_report(const Report& report) override;
  bool dismiss_report(std::int64_t number) override;
  std::vector<Service> note_service(const Service& service) override;
  std::optional<std::int64_t> erase_player(const Player& player, std::int64_t from,
                                           Unerased& unerased) override;

 private:
  /// Gives how many players it has seen to.
  std::int64_t expire_players(const Cutoffs& cutoffs, Expired& expired);
  /// Gives how many of the tables are now gone.
  std::int64_t expire_part_of(const std::vector<std::int64_t>& ids);
  void fold_part_of(TableId table, Seq first);

  // postgres_erasure.cpp
  /// Gives where to go on.
  std::int64_t erase_in_unfolded(const Player& player, std::int64_t from, Unerased& unerased);
  /// False if there were none.
  bool erase_some_mentions(const Player& player, Unerased& unerased);
  void erase_in_updates(const Player& player, TableId table, Seq after, Seq last,
                        Unerased& unerased);
  /// In its header and its snapshot.
  void erase_in_table(const Player& player, TableId table, Unerased& unerased);
  /// False if they had none.
  bool erase_some_chat(const Player& player, Unerased& unerased);
  void erase_results(const Player& player);
  void erase_in_reports(const Player& player);

  postgres::Database& database() { return connection_.database(); }

  postgres::Connection& connection_;
  DamagedParts damaged_;
  DamagedParts unfoldable_;
};

}  // namespace dicehall
