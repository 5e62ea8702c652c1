#pragma once

#include "common/crypto/crypto.hpp"
#include "server/store/damaged_parts.hpp"
#include "server/store/service.hpp"
#include "server/store/unerased.hpp"

namespace dicehall {

/// What changes a store and may fail alone, a bounded part at a time. All of it may throw
/// StoreError.
class Maintenance {
 public:
  virtual ~Maintenance() = default;

  /// Deletes some of what is too old. What it finds damaged, it passes over from then on.
  virtual Expired expire(const Cutoffs& cutoffs);
  /// Does some of what keeps the store small, which no query can tell. True if more is left.
  virtual bool tidy() = 0;
  /// Does part of deleting a player, whose name becomes `erased_name` in every log. The first call
  /// is from 0, and each says where the next goes on; the last says nothing. A call that fails and
  /// has added to `unerased` is worth making again.
  virtual std::optional<std::int64_t> erase_player(const Player& player, std::int64_t from,
                                                   Unerased& unerased);

  /// Gives a new token to the player whose link code or recovery key that is, and uses up a link
  /// code. Nothing if it is unknown or too old.
  std::optional<PlayerId> redeem(const Bytes32& code_hash, const Bytes32& token_hash, Time now) {
    const std::string code = to_hex(code_hash);
    // The lock lets only one of two nodes use a link code.
    const auto owners = database().texts(
        "SELECT player FROM credentials"
        " WHERE hash = $1 AND (kind = $2 OR kind = $3 AND made > $4) FOR UPDATE",
        {code, credential::recovery_key, credential::link_code, now - credential::link_code_life});
    if (owners.empty()) return {};
    database().send("DELETE FROM credentials WHERE hash = $1 AND kind = $2",
                    {code, credential::link_code});
    add_token(owners.front(), token_hash, now, {});
    return owners.front();
  }

  /// Gives a new token to the player with that `subject`, who is made if there is none.
  PlayerId log_in(const Account& player, const Bytes32& token_hash, Time now) {
    const auto ids = database().texts(
        "INSERT INTO players (id, token_hash, name, bot, last_seen, signed_up, address, subject,"
        " site_name) VALUES ($1,$1,$2,$3,$4,$4,$5,$6,$7)"
        " ON CONFLICT (subject) WHERE subject IS NOT NULL DO UPDATE SET site_name = $7, bot = $3"
        " RETURNING id",
        {player.id, player.name, player.bot, now, player.address, player.subject,
         player.site_name});
    add_token(ids.at(0), token_hash, now, player.token_ends);
    return ids.at(0);
  }

  /// Puts off their expiry.
  void note_seen(const std::vector<PlayerId>& players, Time at) {
    // Not worth waiting for another server, which is most likely writing the same.
    database().run(
        "UPDATE players SET last_seen = $2 WHERE id = ANY (ARRAY("
        " SELECT id FROM players WHERE id = ANY ($1) FOR NO KEY UPDATE SKIP LOCKED))",
        {players, at});
  }

  void note_addresses(const std::map<PlayerId, std::string>& addresses) {
    for (const auto& [player, address] : addresses) {
      database().send(
          "UPDATE players SET address = $2"
          " WHERE id = (SELECT id FROM players WHERE id = $1 FOR NO KEY UPDATE SKIP LOCKED)",
          {player, address});
    }
  }

  /// Gives it a number, unless the same is there already. False if there is no such player.
  bool file_report(const Report& report) {
    const PlayerId& about = report.player;
    if (database().integer("SELECT 1 FROM players WHERE id = $1 FOR KEY SHARE", {about}) == 0)
      return false;
    database().run(
        "INSERT INTO reports (made, player, digest, body) VALUES ($1,$2,$3,$4)"
        " ON CONFLICT DO NOTHING",
        {report.made, about, to_hex(sha256(report.body)), report.body});
    return true;
  }

  /// False if there is none with that number.
  bool dismiss_report(std::int64_t number) {
    return database().run("DELETE FROM reports WHERE number = $1", {number}) != 0;
  }

  /// Adds or lengthens a time of service, and gives all that may still matter, the latest end
  /// first.
  std::vector<Service> note_service(const Service& service) {
    database().send(
        "INSERT INTO service VALUES ($1,$2,$3) ON CONFLICT (since)"
        " DO UPDATE SET until = greatest(service.until, $2), wall = $3",
        {service.since, service.until, service.wall});
    return services_of(database());
  }

  /// Deleting takes room too, so expiry then does as little as it can at a time.
  bool is_short_of_disk = false;

 protected:
  virtual sql::Database& database() = 0;

  // Each store keeps the log of updates in its own way.

  /// Deletes part of the oldest tables, and counts those that are gone. False if none is left.
  virtual bool expire_tables(const Cutoffs& cutoffs, DamagedParts& damaged, Expired& expired) = 0;
  /// Takes a name out of some of the updates that are not yet folded, and so have no mentions.
  /// Gives where to go on, which is INT64_MAX after the last.
  virtual std::int64_t erase_in_unfolded(const Player& player, std::int64_t from,
                                         Unerased& unerased) = 0;

  /// In its header and its snapshot.
  void erase_in_table(const Player& player, TableId table, Unerased& unerased);

 private:
  /// It takes the place of the oldest, if there are too many.
  void add_token(const PlayerId& player, const Bytes32& hash, Time now, std::optional<Time> ends) {
    database().send(
        "DELETE FROM credentials WHERE player = $1 AND kind = $2 AND hash NOT IN (SELECT hash"
        " FROM credentials WHERE player = $1 AND kind = $2 ORDER BY made DESC LIMIT $3)",
        {player, credential::token,
         (ends ? credential::max_login_tokens : credential::max_tokens) - 1});
    database().run("INSERT INTO credentials VALUES ($1,$2,$3,$4,$5)",
                   {to_hex(hash), player, credential::token, now, ends});
  }

  // expire.cpp
  /// Gives how many players it has seen to.
  std::int64_t expire_players(const Cutoffs& cutoffs, Expired& expired);

  // erase_player.cpp
  /// False if they had none.
  bool erase_some_chat(const Player& player, Unerased& unerased);
  /// False if there were none.
  bool erase_some_mentions(const Player& player, Unerased& unerased);
  void erase_in_fold(const Player& player, TableId table, Seq last);
  void erase_results(const Player& player);
  void erase_in_reports(const Player& player);

  DamagedParts damaged_;
};

}  // namespace dicehall
