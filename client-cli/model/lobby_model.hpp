#pragma once

#include "client-cli/model/user.hpp"
#include "client-cli/model/user_command.hpp"
#include "client-cli/table/my_games.hpp"
#include "client-cli/tournament/my_tournaments.hpp"

namespace dicehall::client {

/// What the lobby offers, and what choosing each line does.
class LobbyModel {
 public:
  /// What each mode asks for in its own way.
  enum class Form : std::uint8_t { table, tournament };

  struct Entry {
    std::string id;  ///< Keeps a selection in place while the list changes around it.
    std::string heading;
    std::string label;
    std::variant<UserCommand::Run, UserCommand::RunWith> choose;
    std::string help;
    std::string prompt;  ///< For the argument of `choose`, if it takes one.
    std::string rules;
    UserCommands commands;  ///< What else can be done with it.
    bool waits_for_me = false;
    bool is_past = false;
  };

  LobbyModel(Session& session, User& user, MyGames& my_games);

  /// Asks for the open tables again, unless it is still waiting for them.
  void refresh_tables();
  /// Asks for the user's latest results and their tournaments again.
  void refresh_results();

  std::vector<Entry> entries(const std::function<void(Form)>& fill_in);
  void turn_rated_game(int by) { rated_game_ += by; }
  void leave_devices() { shows_devices_ = false; }

 private:
  void add_my_games(std::vector<Entry>& all);
  void add_results(std::vector<Entry>& all);
  void add_rated_games(std::vector<Entry>& all);
  void add_open_tables(std::vector<Entry>& all);
  std::vector<Entry> device_entries();
  void offer_recovery_key();
  UserCommand::Run going_to(TableRequest asked);
  /// Asks, and shows what `to_text` makes of the answer.
  template <class Answer>
  UserCommand::Run showing(const Typed auto& request,
                           std::function<std::string(const Answer&)> to_text,
                           Patience patience = Patience::waits);

  Session& session_;
  User& user_;
  MyGames& my_games_;
  MyTournaments my_tournaments_;
  Channel channel_;
  std::int64_t tables_request_ = 0;
  message::Tables tables_;
  std::vector<message::PastGame> results_;
  bool shows_devices_ = false;   ///< In place of all the other entries.
  std::int64_t rated_game_ = 0;  ///< Counts round the rated games.
};

}  // namespace dicehall::client
