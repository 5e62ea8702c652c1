#pragma once

#include <map>
#include <set>
#include <string>

#include "server/activity/activity.hpp"
#include "tests/simulation/simulation.hpp"

namespace dicehall::simulation {

/// Throws std::logic_error unless the promise holds.
void promise(bool holds, std::string_view statement, std::string_view evidence = "");

/// Sees everything that any client is sent, and holds the servers to their promises.
class Auditor {
 public:
  /// What the operator has done about a player, as far as it has been told.
  enum class Standing : std::uint8_t { good, in_doubt, banned, being_deleted, deleted };

  /// A ban, and its lifting, may take `ban_delay` to reach every server.
  Auditor(Run& run, Queries& store, Duration ban_delay)
      : run_(run), store_(store), ban_delay_(ban_delay) {}

  /// Call it at the moment of sending.
  void check_message(const JsonValue& message, const std::string& text);
  void check_rematch(const std::string& finished, const JsonValue& joined);
  void note_name(const PlayerId& player, const std::string& name) {
    players_.at(player).names.push_back(name);
  }
  void check_revoked(const std::string& token) const;
  void check_reported(const PlayerId& player, const PlayerId& by) const;
  void note_ratings(const JsonValue& message);
  /// For a `cup`, or a `joined` that has one.
  void note_cup(const PlayerId& player, const JsonValue& message);
  void check_admitted(const PlayerId& player, Time asked_at) const;
  void check_refused_as_banned(const PlayerId& player, Time asked_at) const;

  void note_what_is_stored();
  /// That a client has heard all that was stored at that call.
  void check_heard(const std::string& table, Seq seen) const;
  void check_chat_heard(const std::string& table, std::int64_t last_heard) const;

  /// Those who have been welcomed, and are not being deleted.
  std::vector<PlayerId> players() const;
  bool is_being_deleted(const PlayerId& player) const;
  void note_standing(const PlayerId& player, Standing standing);

  /// Checks the store against all that was ever announced.
  void check_store();

  std::int64_t actions() const { return actions_; }

 private:
  struct Known {
    std::vector<std::string> names;
    std::string token;
    Standing standing = Standing::good;
    Time since;
  };

  struct Log {
    std::string header;
    std::vector<std::string> updates;
  };

  struct CupTold {
    TableId table;
    Seq seq = 0;
    PlayerId player;
    std::string dice;
  };

  void check_update(TableId table, const JsonValue& update, const std::string& text);
  std::int64_t last_line_at(const std::string& table) const;
  void check_seals(TableId table, const JsonValue& joined);
  void check_secrets(const JsonValue& message, std::string_view text);
  /// Whether they differ only by the names of players who are being deleted.
  bool are_the_same(std::string one, std::string other) const;

  // auditor_cups.cpp
  void check_over_other_cups(TableId table, const JsonValue& joined);
  void check_cups_told(TableId table, const Log& log) const;

  // auditor_store.cpp
  Log check_log(TableId table);
  void check_ratings_told(const PastGame& game, const JsonValue& header,
                          const PlayerId& player) const;
  void check_tournament(TableId table, const Log& log);
  void check_results(const PlayerId& player, const std::map<TableId, Log>& logs);

  Run& run_;
  Queries& store_;
  Duration ban_delay_;
  std::map<PlayerId, Known> players_;
  std::map<TableId, std::map<Seq, std::string>> announced_;
  std::map<TableId, Seq> stored_;
  std::set<TableId> ended_before_the_calm_;
  std::map<std::string, TableId> rematches_;
  std::map<TableId, JsonValue> ratings_told_;
  std::set<std::int64_t> applied_;  ///< The ids of the actions.
  std::set<std::string> commits_;
  std::map<TableId, std::unique_ptr<Activity>> twins_;
  std::vector<CupTold> cups_told_;
  std::int64_t actions_ = 0;
};

}  // namespace dicehall::simulation
