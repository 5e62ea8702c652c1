#pragma once

#include <map>

#include "client-cli/table/distant_table.hpp"

namespace dicehall::client {

/// The unfinished tables that seat the player or keep a seat for them, as they stand.
class MyGames {
 public:
  struct Handlers {
    std::function<void(const TableView&)> my_turn = unheeded;
    /// The game is over or called off, or goes on without the player.
    std::function<void(const TableView&)> gone = unheeded;
    /// Gets the `invited` message, but not its repeats.
    std::function<void(const message::Invited&)> invited = unheeded;
    std::function<void()> changed = [] {};
  };

  struct Game {
    TableId id;
    bool is_invitation = false;
    const TableView* view = nullptr;  ///< Null until the server has told.

    bool waits_for_me() const { return view != nullptr && view->my_turn() != nullptr; }
  };

  MyGames(Session& session, Handlers handlers);

  /// Asks the server for them. The owner calls it after each welcome, if it wants to know.
  void refresh();

  /// Watches those that are not watched yet, but for the table that the user is at, if any. It must
  /// not be called on the way to a table, which may be one of them.
  void follow(std::optional<TableId> present);
  /// The user has walked away from a table.
  void walked_from(TableId id, bool keeps_a_seat);
  void decline(TableId id);

  /// Whether `follow` has found out all that it can.
  bool is_known() const;
  /// Those that wait for the player come first. The table that the user is at is left out.
  std::vector<Game> games() const;
  /// What to tell someone who is about to queue; empty unless they are in a rated game.
  std::string queue_warning() const;

 private:
  enum class Claim : std::uint8_t { seat, invitation, untold, none };

  struct Entry {
    Entry(Session& session, TableId id, std::function<void()> changed)
        : table(session, id, std::move(changed)) {}

    DistantTable table;
    Claim claim = Claim::untold;
    bool was_my_turn = false;
    bool was_invited = false;
  };

  Entry& entry(TableId id);
  Entry* add(TableId id, Claim claim);
  void take_lists(const message::OwnTables& own);
  void reconsider(Entry& changed) const;
  bool is_listed() const { return request_ != 0 && channel_.is_settled(); }

  Session& session_;
  Handlers handlers_;
  Channel channel_;
  std::map<TableId, Entry> entries_;
  std::optional<TableId> present_;
  std::int64_t request_ = 0;
};

/// Such as "Rated SLOP against Bob".
std::string match_text(const TableView& view);
/// As sentences, but for the last full stop.
std::string invitation_text(const message::Invited& invited);
/// Such as "your turn".
std::string standing_text(const TableView& view);

}  // namespace dicehall::client
