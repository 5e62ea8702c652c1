#pragma once

#include "client-cli/plain/plain_input.hpp"
#include "client-cli/plain/standings_file.hpp"
#include "client-cli/table/table_request.hpp"
#include "client-cli/tournament/tournament_client.hpp"

namespace dicehall::client {

/// A tournament in lines of text.
class PlainTournament {
 public:
  struct Handlers {
    std::function<void()> changed;
    std::function<void(const TableRequest&)> go_to;
    std::function<void()> quit;
  };

  /// `is_new` if this command has made it.
  PlainTournament(Session& session, PlainInput& input, const std::string& code, bool is_new,
                  StandingsFile& file, Handlers handlers);

  TournamentClient& client() { return client_; }
  /// Does whatever the tournament and the input now allow. It is not called while at a table.
  void proceed();
  /// The user is back from a table.
  void come_back();
  /// How to come back; empty if there is nothing to come back to.
  std::string parting_text() const;

 private:
  void introduce();
  void show_standings();
  void show_end();
  bool starts_on_enter() const;
  /// False if the line must wait: a script's moves are kept for its next game.
  bool obey(const std::string& line);
  bool obey_command(const std::string& verb, const std::string& rest);
  bool obey_organiser(const std::string& verb, const std::string& rest);
  void look_up(const std::string& typed_name,
               std::function<void(const TournamentView::Entrant&)> found);
  void show_games(const std::string& typed_name);
  void watch(const std::string& typed_table);
  /// Asks only someone at a keyboard.
  void confirm(std::string_view question, std::function<void()> deed);
  void quit();
  const TournamentView& view() const { return *client_.view(); }

  Session& session_;
  PlainInput& input_;
  bool is_new_;
  Handlers handlers_;
  TournamentClient client_;
  bool is_introduced_ = false;
  bool has_entered_ = false;  ///< Even if they are out since: a script's moves may be endless.
  bool has_been_away_ = false;
  bool came_afterwards_ = false;  ///< To look at the results, so the end is no reason to go.
  bool has_shown_end_ = false;
  bool is_leaving_ = false;  ///< For a table, or for good.
  bool redraws_;             ///< The standings take the whole terminal, until something is typed.
  std::int64_t games_shown_ = 0;
  std::string prospects_shown_;
};

}  // namespace dicehall::client
