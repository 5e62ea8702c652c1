#pragma once

#include "client-cli/model/model.hpp"
#include "client-cli/tournament/tournament_client.hpp"
#include "client-cli/tournament/tournament_tables.hpp"

namespace dicehall::client {

/// What a tournament shows, and which commands it takes.
class TournamentModel : public Model {
 public:
  struct Page {
    enum class Kind : std::uint8_t { standings, cross_table, playing, games, help };

    Kind kind = Kind::standings;
    std::string player;  ///< Whose games.

    /// The view must have those games, or the cross-table, whose columns begin at `first`.
    Listing listing(const TournamentView& view, std::size_t first = 0) const;
  };
  using TurnTo = std::function<void(const Page&)>;

  TournamentModel(Session& session, User& user, TableId code);

  TournamentClient& client() { return client_; }
  /// Only once the client has one.
  const TournamentView& view() const { return *client_.view(); }

  UserCommands commands(const TurnTo& turn_to);
  /// The terms, and then when it will close if it has not begun.
  std::vector<std::string> introduction() const;
  /// How to come back, in whole lines.
  std::string way_back() const;

  /// Goes to the game that calls for the player, or back to one that they have walked away from.
  void go_to_my_game();

 private:
  void add_commands_to_look(UserCommands& all, const TurnTo& turn_to);
  void add_organisers_commands(UserCommands& all);
  void enter();
  void withdraw();
  void watch(const std::string& typed_table);
  void look_up(const std::string& typed_name, std::function<void(const message::Person&)> found);

  Session& session_;
  TournamentClient client_;
};

}  // namespace dicehall::client
