#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "common/crypto/crypto.hpp"
#include "protocol/requests.hpp"
#include "server/ratings/glicko.hpp"

namespace dicehall {

using Duration = std::chrono::milliseconds;
using Time = std::chrono::sys_time<Duration>;
using PlayerId = std::string;
/// A message, serialised once and shared by the journal and all its readers.
using Text = std::shared_ptr<const std::string>;

inline std::int64_t unix_ms(Time time) {
  return time.time_since_epoch().count();
}

struct Player {
  PlayerId id;
  std::string name;
  bool bot = false;
  Time last_seen;
};

inline constexpr std::string_view erased_name = "Deleted player";

struct Standing {
  Player player;
  Rating rating;
  std::int64_t games = 0;
};

struct PastGame {
  std::int64_t number = 0;  ///< Rises with time.
  TableId table;
  Time ended;
  std::string game;
  std::string outcome;
  std::string against;
  std::optional<double> rating;  ///< After it, if it was rated.
};

namespace record {

struct NewPlayer {
  Player player;
  Bytes32 token_hash{};
};

struct PlayerSeen {
  PlayerId player;
  Time at;
};

struct TokenRevoked {
  PlayerId player;
};

/// Followed by the table's first snapshot, in the same commit.
struct NewTable {
  TableId table;
  std::string header;
  PlayerId creator;
  std::optional<std::string> key;
};

struct Update {
  TableId table;
  Seq seq = 0;
  Text text;
};

/// The table as of its latest update.
struct Snapshot {
  TableId table;
  Seq seq = 0;
  std::string text;
  std::optional<Time> ended;
};

/// In the same commit as the update that ends the game.
struct Result {
  struct Share {
    PlayerId player;
    std::string_view outcome;  ///< "won", "lost" or "drawn"
    std::string against;       ///< The others' names, as a JSON array.
  };

  TableId table;
  std::string_view game;
  Time ended;
  bool rated = false;  ///< Then there are two seats.
  std::vector<Share> seats;

  /// For a store to call inside the commit, so that games that end together each start from the
  /// ratings that the last one left.
  std::array<Rating, 2> ratings_after(const std::array<Rating, 2>& before) const {
    const auto after = [&](std::size_t seat) {
      const std::string_view outcome = seats.at(seat).outcome;
      const double score = outcome == "drawn" ? 0.5 : static_cast<double>(outcome == "won");
      return rate(before.at(seat), std::array{RatedGame{before.at(1 - seat), score}});
    };
    return {after(0), after(1)};
  }
};

/// Every live table of a restored backup has new dice.
struct Rekeyed {};

/// What other servers on the same store need to know of an unfinished table.
struct Listing {
  TableId table;
  std::string_view game;
  bool in_lobby = false;
  std::string text;  ///< Its entry in a `tables` message. Empty once it is over.
  std::vector<PlayerId> seated;
  std::vector<PlayerId> invited;
};

struct Ban {
  std::string who;  ///< A player's id, or an address.
  bool lifted = false;
};

}  // namespace record

using Record = std::variant<record::NewPlayer, record::PlayerSeen, record::TokenRevoked,
                            record::NewTable, record::Update, record::Snapshot, record::Result,
                            record::Rekeyed, record::Listing, record::Ban>;

struct StoredTable {
  TableId id;
  std::string header;
  std::string snapshot;
  Seq snapshot_seq = 0;
  Seq last_seq = 0;
  bool ended = false;
  std::vector<std::string> later_updates;  ///< Filled in only when it is recovered.
};

struct Recovered {
  std::vector<StoredTable> live_tables;
  bool from_backup = false;
  std::vector<std::string> bans;
};

/// The unfinished tables where a player sits, and those that keep a seat for them.
struct Places {
  std::set<TableId> seated;
  std::set<TableId> invited;
};

/// The first `count` unfinished tables after `after`.
struct ListingQuery {
  std::optional<std::string_view> game;  ///< Only with `lobby_only`.
  bool lobby_only = true;
  std::optional<TableId> after;
  std::int64_t count = 0;
};

using Listings = std::map<TableId, std::string>;

class StoreError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Store;

/// What one commit does. The reads run after the records are written, and so see them.
struct Work {
  std::vector<Record> records;
  std::vector<std::function<void(Store&)>> reads;
};

/// The durable side of the hall. One thread uses it at a time. Every call may throw StoreError.
class Store {
 public:
  virtual ~Store() = default;

  virtual Recovered recover() = 0;
  /// All of it, durably, or none of it. Work that failed can be tried again.
  virtual void commit(const Work& work) = 0;

  virtual std::optional<Player> find_player(const Bytes32& token_hash) = 0;
  virtual std::optional<Player> find_player(const PlayerId& id) = 0;
  /// In the order of their ids.
  virtual std::vector<Player> players(const PlayerId& after, std::int64_t count) = 0;
  virtual std::vector<std::string> bans() = 0;
  virtual Rating rating_of(const PlayerId& player) = 0;
  virtual std::vector<Standing> leaderboard(std::int64_t count) = 0;
  /// The latest whose numbers are below `before`.
  virtual std::vector<PastGame> past_games(const PlayerId& player, std::int64_t before,
                                           std::int64_t count) = 0;

  virtual std::optional<StoredTable> find_table(TableId table) = 0;
  /// The latest with that key.
  virtual std::optional<StoredTable> find_table(const PlayerId& creator,
                                                const std::string& key) = 0;
  /// Updates `after` + 1 to `last`; fewer if the table is being deleted.
  virtual std::vector<std::string> read_updates(TableId table, Seq after, Seq last) = 0;
  /// Of the tables that other servers hold, at least. A hall knows its own.
  virtual Places places_elsewhere(const PlayerId& player) = 0;
  virtual Listings listings_elsewhere(const ListingQuery& query) = 0;

  /// Deletes a bounded part of what ended, or was last seen, before `cutoff`. True if more is left.
  virtual bool expire(Time cutoff) = 0;
  /// Does a bounded part of deleting a player, whose name becomes `erased_name` in every log. The
  /// first call is from 0, and each says where the next goes on; the last says nothing.
  virtual std::optional<std::int64_t> erase_player(const Player& player, std::int64_t from) = 0;
};

}  // namespace dicehall
