#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "protocol/requests.hpp"
#include "server/ratings/glicko.hpp"
#include "server/store/chat_line.hpp"

// What goes into a store and comes out of it.

namespace dicehall {

using Duration = std::chrono::milliseconds;
using Time = std::chrono::sys_time<Duration>;
using Microseconds = std::chrono::microseconds;
using PlayerId = std::string;
/// A message, serialised once and shared by the journal and all its readers.
using Text = std::shared_ptr<const std::string>;

inline std::int64_t unix_ms(Time time) {
  return time.time_since_epoch().count();
}

inline std::optional<std::int64_t> unix_ms(std::optional<Time> time) {
  return time ? std::optional(unix_ms(*time)) : std::nullopt;
}

inline constexpr std::int64_t megabyte = 1'000'000;

/// How long work takes is the difference of two readings.
inline Microseconds read_stopwatch() {
  return std::chrono::floor<Microseconds>(std::chrono::steady_clock::now().time_since_epoch());
}

Microseconds time_of(const auto& work) {
  const Microseconds began = read_stopwatch();
  work();
  return read_stopwatch() - began;
}

struct Player {
  PlayerId id;
  std::string name;
  bool bot = false;
  Time last_seen;
  bool has_login = false;  ///< At the operator's site. Otherwise they are a guest.
};

/// A player, with what only the operator is shown.
struct Account : Player {
  std::optional<Time> signed_up;  ///< The first formats do not have it.
  std::string address;            ///< Of the latest `hello`, until that expires.
  std::string subject;            ///< Their login's `sub`.
  std::string site_name;          ///< Its `name`, when that was last taken.
  /// Of the token that they were found by, if it came from a login.
  std::optional<Time> token_ends;
};

/// Something that the operator has decreed, for a time or until it is lifted.
struct Order {
  static constexpr std::string_view ban = "ban";
  static constexpr std::string_view mute = "mute";
  static constexpr std::string_view signups_closed = "signups_closed";
  static constexpr std::string_view notice = "notice";

  std::string kind;
  std::string who;            ///< A player's id, an address, or nothing for everyone.
  std::string text;           ///< The reason, or the notice.
  std::optional<Time> until;  ///< By the wall clock.
};

/// One player's complaint about another.
struct Report {
  std::int64_t number = 0;
  Time made;
  PlayerId player;
  std::string body;  ///< A JSON object.
};

/// The kinds of secret that stand for a player beside their first token.
namespace credential {

inline constexpr std::string_view token = "token";
inline constexpr std::string_view link_code = "link";
inline constexpr std::string_view recovery_key = "recovery";

inline constexpr Duration link_code_life = std::chrono::minutes(10);
/// One more takes the place of the oldest.
inline constexpr std::int64_t max_tokens = 20;
/// Of a player with a login, who gets one for each `hello` with a JWT.
inline constexpr std::int64_t max_login_tokens = 100;

}  // namespace credential

inline constexpr std::string_view erased_name = "Deleted player";
/// A tournament's name is its organiser's words, and often has their name in it.
inline constexpr std::string_view erased_title = "Tournament";

struct Standing {
  Player player;
  Rating rating;
  std::int64_t games = 0;
  std::int64_t rank = 0;  ///< From 1. Equals share one.
};

struct PastGame {
  std::int64_t number = 0;  ///< Rises with time.
  TableId table;
  Time ended;
  std::string game;
  std::string outcome;
  std::string against;
  std::optional<double> rating;  ///< After it, if it was rated.
  std::optional<double> rating_before;
};

/// What a rated game did to a player's rating.
struct RatingChange {
  PlayerId player;
  std::optional<double> before;  ///< Results of the first formats do not have it.
  double after = 0;
};

/// The key of every table that follows the first of an evening. No client's key can hold a tab.
inline std::string rematch_key(TableId first) {
  return "\trematch " + first.to_string();
}

/// A stored header, with its script in it.
inline std::string with_source(std::string header, std::string_view source) {
  return header.insert(header.size() - 1, "," + JsonWriter().field("source", source).take());
}

struct StoredTable {
  TableId id;
  std::string header;
  std::string snapshot;
  Seq snapshot_seq = 0;
  Seq last_seq = 0;
  bool ended = false;
  bool is_set_aside = false;
  Text script;  ///< The one that the header names, if any.
  // Filled in only when it is shown or recovered.
  std::vector<ChatLine> chat;
  bool is_chat_damaged = false;
  // Filled in only for a finished table that is to be shown.
  std::vector<RatingChange> rating_changes;
  std::optional<TableId> rematch;

  // Filled in only when it is recovered.
  std::vector<std::string> later_updates;
  std::optional<std::string> snapshot_update;  ///< The latest, if there are no later ones.
  std::optional<std::string> damage;           ///< Why the rest could not be fetched.
  bool needs_new_dice = false;  ///< The secrets that it would use next may have been revealed.

  /// Of its log.
  std::string first_line() const { return script ? with_source(header, *script) : header; }
};

/// A time during which a server was running on the store.
struct Service {
  Time since;
  Time until;
  Time wall;  ///< What the system's clock said at `until`.
};

struct Recovered {
  std::vector<StoredTable> live_tables;
  /// The store keeps a mark for the tables that need new dice, and wants `record::Rekeyed`.
  bool awaits_rekeying = false;
  std::vector<Order> orders;
  std::vector<Service> services;  ///< The latest end first.
  /// Some of the latest updates could not be fetched, and it is not known whose they were.
  bool may_have_lost_updates = false;
};

/// What ended, or was last used, before these is deleted. Nothing is before the default.
struct Cutoffs {
  /// Addresses, reports, orders, casual tables, and players with no recovery key, rating or result.
  Time passing;
  Time lasting;  ///< Every player, table and result. It is never after `passing`.
  Time service;
};

/// What one part of expiry has deleted.
struct Expired {
  std::int64_t players = 0;
  std::int64_t tables = 0;
  bool more_is_left = false;
};

/// The unfinished tables where a player sits, and those that keep a seat for them.
struct PlayerTables {
  std::set<TableId> seated;
  std::set<TableId> invited;
  std::set<TableId> tournaments;  ///< That they organise, or are in the standings of.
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

/// One that trying again will not mend.
class StoreDamage : public StoreError {
 public:
  using StoreError::StoreError;
};

}  // namespace dicehall
