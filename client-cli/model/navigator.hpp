#pragma once

#include "client-cli/model/table_model.hpp"
#include "client-cli/model/tournament_model.hpp"
#include "client-cli/table/my_games.hpp"
#include "client-cli/table/pending_table.hpp"

namespace dicehall::client {

/// Where the user is, and how they get elsewhere: to a table, or to a tournament and from there to
/// its games. Each mode derives from it, and renders the models that it opens.
class Navigator : public User {
 public:
  /// A refusal is remarked on.
  void go_to(const TableRequest& asked) override { set_out(asked, false); }
  /// Posts the step from a table to the tournament behind it, or else to the lobby.
  void go_back();

  bool is_on_the_way() const { return before_queue_ || is_pending(); }
  bool has_quit() const { return has_quit_; }
  Session& session() { return session_; }
  MyGames& my_games() { return my_games_; }

 protected:
  /// Unless someone `is_watching`, it fetches neither a table's past nor the player's other games.
  Navigator(Loop& loop, const Account& account, bool is_watching);

  // What a mode is told.
  virtual void opened(TableModel& table) = 0;
  virtual void opened(TournamentModel& tournament) = 0;
  virtual void closing(TableModel& table) = 0;
  virtual void closing(TournamentModel& tournament) = 0;
  virtual void reached_the_lobby() {}
  /// Each notice once, and an empty text when none stands any more.
  virtual void operator_says(const std::string& text) = 0;
  virtual void queued(const std::string& text) = 0;
  virtual void invited(const message::Invited& invitation, bool is_to_this_tournament) = 0;
  virtual void my_turn_elsewhere(const TableView& view) = 0;
  virtual void ended_elsewhere(const TableView& /*view*/) {}

  /// If it `must_arrive`, a refusal is thrown out of the loop.
  void set_out(const TableRequest& asked, bool must_arrive);
  /// Gives up a way that has not ended yet.
  void turn_back();
  void close_table();
  /// Tells the user, among the remarks of wherever they are.
  void note(const Remark& remark);
  /// At every table of this run.
  int failed_proofs() const;
  void stop();

  TableModel* table() const { return table_.get(); }
  /// It is behind the table, if there is one.
  TournamentModel* tournament() const { return tournament_.get(); }

 private:
  bool is_pending() const { return pending_ && !pending_->is_over(); }
  bool follows(TableId code) const;
  void attend_to_my_games();
  void ask_for(TableRequest asked, bool must_arrive);
  void arrive(const message::Joined& joined, const TableRequest& asked);
  void open_tournament(TableId code);
  void close_tournament();

  bool is_watching_;
  Session session_;
  Channel channel_{session_};
  MyGames my_games_;
  std::unique_ptr<TournamentModel> tournament_;
  std::unique_ptr<TableModel> table_;
  std::optional<PendingTable> pending_;
  std::function<void()> before_queue_;  ///< Waits to know whether the user is in a rated game.
  int failed_proofs_ = 0;               ///< At the tables that have been closed.
  bool has_quit_ = false;
};

}  // namespace dicehall::client
