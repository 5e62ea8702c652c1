#pragma once

#include <functional>

#include "client-cli/session/session.hpp"
#include "client-cli/table/chat.hpp"
#include "client-cli/table/dice_check.hpp"
#include "client-cli/table/remark.hpp"
#include "client-cli/table/rematch_offer.hpp"
#include "client-cli/table/table_view.hpp"
#include "protocol/action.hpp"

namespace dicehall::client {

/// The client's side of one table, seated or watching. It keeps the view whole across lost
/// connections, checks every roll, and sends each action so that it is applied once.
class TableClient {
 public:
  struct Handlers {
    std::function<void(const Remark&)> remark;
    /// The view, or whether an action is pending, has changed.
    std::function<void()> changed;
    /// If set, it gets the error with which an action was refused.
    std::function<void(const JsonValue&)> action_refused;
    /// If set, it gets the error when there is no way back to the table. Otherwise that is thrown.
    std::function<void(const JsonValue&)> lost;
  };

  TableClient(Session& session, const JsonValue& joined, Handlers handlers);
  ~TableClient();
  TableClient(const TableClient&) = delete;
  TableClient& operator=(const TableClient&) = delete;

  /// Called once, when the owner is ready for remarks.
  void begin();
  /// The owner passes on what the Session tells it.
  void online();
  void receive(const JsonValue& message);

  const TableView& view() const { return view_; }
  /// Whether the view is up to date and none of its requests awaits its answer.
  bool is_settled() const {
    return requests_.empty() && !present_ && !past_ && offer_.is_settled() && chat_.is_settled();
  }
  /// Whether the updates from before the client came are still on their way.
  bool is_recalling() const { return past_.has_value(); }
  const RematchOffer& rematch_offer() const { return offer_; }
  int failed_proofs() const { return failed_proofs_; }
  /// Whether only the log can give the verdict on the dice.
  bool has_missed_rolls() const { return dice_.has_missed_rolls(); }
  /// The error code of the last action; empty unless it was refused.
  const std::string& last_refusal() const { return last_refusal_; }

  bool keeps_a_seat() const { return view_.seat && !view_.is_over() && !leaving_; }
  /// Whether a rated game has been decided, and the new ratings have yet to come.
  bool awaits_ratings() const;
  Chat& chat() { return chat_; }
  /// Those whom the viewer can report.
  std::vector<Bystander> others() const;
  void report(const Complaint& complaint);
  void act(const Action& action);
  /// Takes the seat back from the clock, without making a move.
  void come_back() { rejoin(false); }
  void start(const std::vector<std::string>& bots);
  void leave(std::function<void()> left);
  /// Whether the viewer has a choice that the game can preview.
  bool has_preview() const;
  /// Gives lines of text, unless the choice has passed or the server cannot.
  void fetch_preview(std::function<void(const std::string&)> fetched);
  void fetch_statistics(std::function<void(const std::string&)> fetched);
  /// Gives lines of text, which may say why there is none.
  void fetch_analysis(std::function<void(const std::string&)> fetched);
  /// Lines of text about the latest rolls.
  std::string explain_marks() const { return dice_.explain_marks(); }
  /// Gives lines of text about the whole game's dice, unless it is practice.
  void fetch_verdict(std::function<void(const std::string&)> fetched);

 private:
  /// Sends a request about this table. A refusal is remarked on, unless `refused` takes it.
  std::int64_t request(std::string_view type, const Session::Fields& fields,
                       Session::Answered answered,
                       std::function<bool(const JsonValue&)> refused = {},
                       Session::Patience patience = Session::Patience::waits);
  void rejoin(bool afresh);
  void finish_catching_up();
  void finish_recalling();
  void settle_action(const JsonValue& update);
  void apply(const JsonValue& update);
  std::string speaker_of(const JsonValue& line, bool is_live) const;
  void note_presence(const JsonValue& message);
  void remark(Remark::Kind kind, std::string text) const {
    handlers_.remark({kind, std::move(text)});
  }

  Session& session_;
  Handlers handlers_;
  TableView view_;
  DiceCheck dice_;
  std::optional<JsonValue> present_;            ///< The `joined` where a catch-up ends.
  std::optional<std::vector<JsonValue>> past_;  ///< The `recent` updates, until all have come.
  RematchOffer offer_;
  Chat chat_;
  std::vector<std::int64_t> requests_;
  std::int64_t rejoin_request_ = 0;
  struct {
    std::int64_t id = -1;
    std::int64_t step = -1;
  } action_;  ///< The latest sent.
  bool leaving_ = false;
  int failed_proofs_ = 0;
  std::string last_refusal_;
  std::shared_ptr<bool> alive_ = std::make_shared<bool>();  ///< A download may outlast it.
};

}  // namespace dicehall::client
