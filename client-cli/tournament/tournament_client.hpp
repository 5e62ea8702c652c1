#pragma once

#include <set>

#include "client-cli/session/session.hpp"
#include "client-cli/table/chat.hpp"
#include "client-cli/table/closing.hpp"
#include "client-cli/table/fixture.hpp"
#include "client-cli/table/remark.hpp"
#include "client-cli/table/table_request.hpp"
#include "client-cli/tournament/tournament_view.hpp"

namespace dicehall::client {

/// The client's side of a tournament, for both modes. It keeps the view fresh across lost
/// connections, and knows which game calls for the player.
class TournamentClient {
 public:
  /// Neither may destroy this.
  struct Handlers {
    std::function<void(const Remark&)> remark;
    std::function<void()> changed;
  };

  /// A game of the player's to which they have not been.
  struct Call {
    std::string table;
    std::string opponent;
    std::optional<Deadline> come_by;
    Deadline since = std::chrono::steady_clock::now();
  };

  TournamentClient(Session& session, std::string code, Handlers handlers);
  ~TournamentClient();
  TournamentClient(const TournamentClient&) = delete;
  TournamentClient& operator=(const TournamentClient&) = delete;

  /// The owner passes on what the Session tells it.
  void online();
  void receive(const JsonValue& message);

  const std::string& code() const { return code_; }
  /// Empty until the first report has come.
  const std::optional<TournamentView>& view() const { return view_; }
  /// Whether there is a view, and nothing that the user asked for awaits its answer.
  bool is_settled() const { return view_ && requests_.empty() && chat_.is_settled(); }
  /// When it will close; empty once it has begun.
  std::string closing_text() const;
  const std::optional<Call>& call() const { return call_; }
  /// The player goes to this table, so it calls for them no more.
  void attend(const std::string& table);
  /// To the player's seat if the game is theirs, and otherwise to watch it.
  TableRequest way_to(const std::string& table) const;

  void enter();
  void withdraw();
  void start();
  void remove(const TournamentView::Entrant& entrant);
  void call_off();
  Chat& chat() { return chat_; }
  /// Those whom the viewer can report.
  std::vector<Bystander> others() const;
  void report(const Complaint& complaint);
  /// Whether the view has the cross-table from now on, which is long.
  void keep_cross_table(bool is_wanted);
  /// Gives a view of its own, with this player's games, and the cross-table if that is wanted.
  void fetch(const std::string& player, bool cross_table,
             std::function<void(const TournamentView&)> fetched);

  // What to ask before each of those that cannot be undone.
  static constexpr std::string_view withdrawal_question =
      "Withdrawing loses the rest of your games. Withdraw?";
  static constexpr std::string_view call_off_question =
      "Call the tournament off, for everyone and for good?";
  static std::string removal_question(const TournamentView::Entrant& entrant) {
    return "Remove " + entrant.name + ", who cannot enter again?";
  }

 private:
  /// Sends a request for the user. A refusal is remarked on.
  void request(std::string_view type, const Session::Fields& fields, Session::Answered answered,
               Session::Patience patience = Session::Patience::waits);
  void refresh();
  void refresh_when_due();
  void take_report(const JsonValue& report);
  void note_call(Call call);
  std::string speaker_of(const JsonValue& line) const;
  void tell_renaming(const JsonValue& event) const;
  /// The organiser and the entrants, but for the house.
  std::vector<Bystander> participants() const;

  Session& session_;
  std::string code_;
  Handlers handlers_;
  std::optional<TournamentView> view_;
  std::optional<Call> call_;
  Chat chat_;
  Closing closing_;
  std::set<std::string> attended_;
  std::set<std::int64_t> requests_;
  std::int64_t watch_request_ = 0;
  std::int64_t report_request_ = 0;  ///< Zero once it is answered.
  std::int64_t heard_seq_ = 0;
  Deadline next_refresh_;
  std::shared_ptr<bool> timer_;  ///< While a refresh is due. Dropping it cancels that.
  bool keeps_cross_table_ = false;
};

}  // namespace dicehall::client
