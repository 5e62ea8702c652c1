#pragma once

#include "client-cli/model/navigator.hpp"
#include "client-cli/plain/plain_input.hpp"

namespace dicehall::client {

/// Renders a tournament in lines of text.
class PlainTournament {
 public:
  /// `is_new` if this command has made it.
  PlainTournament(Navigator& navigator, TournamentModel& model, PlainInput& input, bool is_new);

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
  void turn_to(const TournamentModel::Page& page);
  UserCommands commands();
  bool starts_on_enter() const;
  /// False if the line must wait: a script's moves are kept for its next game.
  bool obey(const std::string& line);
  bool is_leaving() const { return navigator_.has_quit() || navigator_.is_on_the_way(); }
  const TournamentView& view() const { return model_.view(); }

  Navigator& navigator_;
  TournamentModel& model_;
  TournamentClient& client_ = model_.client();
  PlainInput& input_;
  bool is_new_;
  bool is_introduced_ = false;
  bool has_entered_ = false;  ///< Even if they are out since: a script's moves may be endless.
  bool has_been_away_ = false;
  bool came_afterwards_ = false;  ///< To look at the results, so the end is no reason to go.
  bool has_shown_end_ = false;
  bool redraws_;  ///< The standings take the whole terminal, until something is typed.
  std::int64_t games_shown_ = 0;
  std::string prospects_shown_;
};

}  // namespace dicehall::client
