#pragma once

#include <map>

#include "client-cli/table/distant_table.hpp"

namespace dicehall::client {

/// The unfinished tables that seat the player or keep a seat for them, as they stand.
class MyGames {
 public:
  struct Handlers {
    std::function<void(const TableView&)> my_turn = [](const TableView&) {};
    /// The game is over or called off, or goes on without the player.
    std::function<void(const TableView&)> gone = [](const TableView&) {};
    /// Gets the `invited` message, but not its repeats.
    std::function<void(const JsonValue&)> invited = [](const JsonValue&) {};
    std::function<void()> changed = [] {};
  };

  struct Game {
    std::string id;
    bool is_invitation = false;
    const TableView* view = nullptr;  ///< Null until the server has told.

    bool waits_for_me() const { return view != nullptr && view->my_turn() != nullptr; }
  };

  MyGames(Session& session, Handlers handlers);

  /// The owner passes on what the Session tells it.
  void online();
  void receive(const JsonValue& message);

  /// Watches those that are not watched yet, but for the table that the user is at, if any. It must
  /// not be called on the way to a table, which may be one of them.
  void follow(const std::string& present);
  /// The user has walked away from a table.
  void walked_from(const std::string& id, bool keeps_a_seat);
  void decline(const std::string& id);

  /// Whether `follow` has found out all that it can.
  bool is_known() const;
  /// Those that wait for the player come first. The table that the user is at is left out.
  std::vector<Game> games() const;
  /// What to tell someone who is about to queue; empty unless they are in a rated game.
  std::string queue_warning() const;

 private:
  enum class Claim : std::uint8_t { seat, invitation, untold, none };

  struct Entry {
    Entry(Session& session, const std::string& id, std::function<void()> changed)
        : table(session, id, std::move(changed)) {}

    DistantTable table;
    Claim claim = Claim::untold;
    bool was_my_turn = false;
    bool was_invited = false;
  };

  Entry& entry(const std::string& id);
  void take_lists(const std::vector<std::string>& seats,
                  const std::vector<std::string>& invitations);
  void reconsider(Entry& changed) const;

  Session& session_;
  Handlers handlers_;
  std::map<std::string, Entry> entries_;
  std::string present_;
  std::int64_t request_ = 0;
  bool is_listed_ = false;  ///< Whether `mine` has been answered.
};

/// Such as "Rated SLOP against Bob".
std::string match_text(const TableView& view);
/// Such as "your turn".
std::string standing_text(const TableView& view);

}  // namespace dicehall::client
