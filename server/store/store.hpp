#pragma once

#include <algorithm>
#include <functional>

#include "server/store/records.hpp"
#include "server/store/unerased.hpp"

namespace dicehall {

/// What a store can be asked. None of it changes anything, and all of it may throw StoreError.
class Queries {
 public:
  virtual ~Queries() = default;

  virtual std::optional<Account> player(const PlayerId& id) = 0;
  virtual std::optional<Account> player_with_token(const Bytes32& token_hash) = 0;
  /// In the order of their ids.
  virtual std::vector<Player> players(const PlayerId& after, std::int64_t count) = 0;
  /// Some may have run out.
  virtual std::vector<Order> orders() = 0;
  /// In the order of their numbers. If `about` is empty, they are about anyone.
  virtual std::vector<Report> reports(const PlayerId& about, std::int64_t after,
                                      std::int64_t count) = 0;
  virtual Rating rating_of(const PlayerId& player, std::string_view game) = 0;
  virtual std::vector<Standing> leaderboard(std::string_view game, std::int64_t count) = 0;
  /// Nothing for a player who has no rating in that game.
  virtual std::optional<Standing> standing_of(const PlayerId& player, std::string_view game) = 0;
  virtual std::vector<RatingChange> rating_changes(TableId table) = 0;
  /// Even if the table has expired.
  virtual bool is_in_a_history(TableId table) = 0;
  /// The latest whose numbers are below `before`.
  virtual std::vector<PastGame> past_games(const PlayerId& player, std::string_view game,
                                           std::int64_t before, std::int64_t count) = 0;

  virtual std::optional<StoredTable> table(TableId id) = 0;
  /// Nothing if there is no such table.
  virtual std::optional<bool> has_ended(TableId id) = 0;
  /// The latest with that key.
  virtual std::optional<TableId> table_with_key(const PlayerId& creator,
                                                const std::string& key) = 0;
  virtual std::set<TableId> tables_set_aside() = 0;
  /// Updates `after` + 1 to `last`; fewer if some have been lost, or are being deleted.
  virtual std::vector<std::string> updates(TableId table, Seq after, Seq last) = 0;
  /// The table's last `ChatLine::max_shown` lines, or else those of `speaker`, in order.
  virtual std::vector<ChatLine> chat(TableId table, const std::optional<PlayerId>& speaker) = 0;
  /// Of the tables that other servers hold, at least. A hall knows its own.
  virtual PlayerTables tables_elsewhere(const PlayerId& player) = 0;
  virtual Listings listings_elsewhere(const ListingQuery& query) = 0;
};

/// Damage to a table's chat is no reason to stop its game.
inline void add_chat(Queries& queries, StoredTable& table) try {
  table.chat = queries.chat(table.id, {});
} catch (const StoreDamage&) {
  table.is_chat_damaged = true;
}

/// What changes a store and may fail alone, a bounded part at a time. All of it may throw
/// StoreError.
class Maintenance {
 public:
  virtual ~Maintenance() = default;

  /// Deletes some of what is too old. What it finds damaged, it passes over from then on.
  virtual Expired expire(const Cutoffs& cutoffs) = 0;
  /// Does some of what keeps the store small, which no query can tell. True if more is left.
  virtual bool tidy() = 0;
  /// Gives a new token to the player whose link code or recovery key that is, and uses up a link
  /// code. Nothing if it is unknown or too old.
  virtual std::optional<PlayerId> redeem(const Bytes32& code_hash, const Bytes32& token_hash,
                                         Time now) = 0;
  /// Puts off their expiry.
  virtual void note_seen(const std::vector<PlayerId>& players, Time at) = 0;
  virtual void note_addresses(const std::map<PlayerId, std::string>& addresses) = 0;
  /// Gives it a number, unless the same is there already. False if there is no such player.
  virtual bool file_report(const Report& report) = 0;
  /// False if there is none with that number.
  virtual bool dismiss_report(std::int64_t number) = 0;
  /// Adds or lengthens a time of service, and gives all that may still matter, the latest end
  /// first.
  virtual std::vector<Service> note_service(const Service& service) = 0;
  /// Does part of deleting a player, whose name becomes `erased_name` in every log. The first call
  /// is from 0, and each says where the next goes on; the last says nothing. A call that fails and
  /// has added to `unerased` is worth making again.
  virtual std::optional<std::int64_t> erase_player(const Player& player, std::int64_t from,
                                                   Unerased& unerased) = 0;
};

/// One use of a store's Queries or Maintenance, which keeps its own result.
template <class Side>
struct Operation {
  virtual ~Operation() = default;
  virtual void run(Side& side) = 0;

  /// For the store, once it has undone it.
  void fail(const StoreError& error) {
    failure = error.what();
    met_damage = dynamic_cast<const StoreDamage*>(&error) != nullptr;
  }

  std::optional<std::string> failure;
  bool met_damage = false;
};

template <class Side>
using Operations = std::vector<std::shared_ptr<Operation<Side>>>;

/// A query for `Store::read`.
struct Read {
  std::shared_ptr<Operation<Queries>> query;
  /// To be called afterwards, on the thread that asked.
  std::function<void(Microseconds took)> done;
};

/// What one commit does, in this order.
struct Work {
  std::vector<Record> records;
  /// How a node finds out and changes who owns what. It stands or falls with the records.
  std::vector<std::function<void()>> ownership;
  Operations<Maintenance> maintenance;
  Operations<Queries> queries;

  bool is_empty() const {
    return records.empty() && ownership.empty() && maintenance.empty() && queries.empty();
  }
};

/// What a store measured in a commit.
struct Committed {
  Microseconds records{};                ///< Without the sync of the disk, which any commit has.
  std::vector<Microseconds> operations;  ///< In the order of the Work.
  /// The room on its disk, or under its limit. What it can use again counts as free.
  std::int64_t free_bytes = INT64_MAX;
  std::int64_t all_bytes = INT64_MAX;

  void limit_to(std::int64_t max_bytes, std::int64_t used_bytes) {
    free_bytes = std::min(free_bytes, max_bytes - used_bytes);
    all_bytes = std::min(all_bytes, max_bytes);
  }
};

/// The durable side of the hall. One thread uses it at a time, but for `read`.
class Store {
 public:
  virtual ~Store() = default;

  /// Call it before a server's first `recover`. A store that may have been put back from a copy
  /// holds secrets that players have seen, so its tables get new dice. Gives what looks wrong.
  virtual std::optional<std::string_view> mark_if_copied(Time /*now*/) { return {}; }
  /// Throws StoreError.
  virtual Recovered recover() = 0;
  /// Makes the records and the ownership durable, or throws StoreError and makes none; the work can
  /// then be tried again. Each operation sees the records, and one that fails does so alone.
  virtual Committed commit(const Work& work) = 0;
  /// For a second thread, once the store has recovered. It sees every commit that has ended, and
  /// holds up none.
  virtual void read(Operation<Queries>& operation) = 0;

  virtual Queries& queries() = 0;
  virtual Maintenance& maintenance() = 0;

  /// It has no more room than this, whatever its disk has. Zero is no limit.
  std::int64_t max_bytes = 0;
};

}  // namespace dicehall
