#pragma once

#include <set>

#include "client-cli/table/chat.hpp"
#include "client-cli/table/table_request.hpp"
#include "client-cli/table/times.hpp"
#include "client-cli/tournament/tournament_view.hpp"
#include "protocol/events.hpp"

namespace dicehall::client {

/// The client's side of a tournament, for both modes. It keeps the view fresh across lost
/// connections, and knows which game calls for the player.
class TournamentClient {
 public:
  /// A game of the player's to which they have not been.
  struct Call {
    TableId table;
    std::string opponent;
    std::optional<Deadline> come_by;
    Deadline since = std::chrono::steady_clock::now();
  };

  TournamentClient(Session& session, TableId code, Audience& audience);

  TableId code() const { return code_; }
  /// Empty until the first report has come.
  const std::optional<TournamentView>& view() const { return view_; }
  /// Whether there is a view, and nothing that the user asked for awaits its answer.
  bool is_settled() const { return view_ && orders_.is_settled() && chat_.is_settled(); }
  /// When it will close; empty once it has begun.
  std::string closing_text() const;
  const std::optional<Call>& call() const { return call_; }
  /// The player goes to this table, so it calls for them no more.
  void attend(TableId table);
  /// To the player's seat if the game is theirs, and otherwise to watch it.
  TableRequest way_to(TableId table) const;

  /// For a request that is answered by a report. The user is then told any `receipt`.
  void order(const Typed auto& request, const std::string& receipt = "") {
    orders_.ask<message::Tournament>(request, [this, receipt](const message::Tournament& report) {
      take_report(report);
      if (!receipt.empty()) audience_.tell({.text = receipt});
    });
  }
  void start();
  Chat& chat() { return chat_; }
  /// Whether the view has the cross-table from now on, which is long.
  void keep_cross_table(bool is_wanted);
  /// Gives a view of its own, with this player's games, and the cross-table if that is wanted.
  void fetch(const std::string& player, bool cross_table,
             std::function<void(const TournamentView&)> fetched);

 private:
  void watch();
  void take_update(const message::Update& update);
  void refresh();
  void refresh_when_due();
  void take_report(const message::Tournament& report);
  void note_call(Call call);
  std::string speaker_of(const message::Chat& line) const;
  void tell_renaming(const event::Renamed& renamed) const;
  /// The organiser and the entrants, but for the house.
  std::vector<Bystander> participants() const;

  Session& session_;
  TableId code_;
  Audience& audience_;
  Channel channel_;      ///< Keeps the view fresh.
  Channel orders_;       ///< What the user has asked for.
  Channel invitations_;  ///< Which are about other tables.
  std::optional<TournamentView> view_;
  std::optional<Call> call_;
  Chat chat_;
  Closing closing_;
  std::set<TableId> attended_;
  std::int64_t watch_request_ = 0;
  std::int64_t report_request_ = 0;
  std::int64_t heard_seq_ = 0;
  Deadline next_refresh_;
  bool has_timer_ = false;
  bool keeps_cross_table_ = false;
};

}  // namespace dicehall::client
