#pragma once

#include <functional>

#include "client-cli/session/session.hpp"
#include "client-cli/table/table_view.hpp"
#include "common/proofs/proof_checker.hpp"
#include "protocol/action.hpp"

namespace dicehall::client {

/// Something to tell the user, in text that is safe to print.
struct Remark {
  enum class Kind : std::uint8_t { event, chat, notice, refusal, alarm };

  Kind kind = Kind::notice;
  std::string text;
  ProofChecker::Mark mark = ProofChecker::Mark::none;  ///< For a roll, as are the dice.
  std::vector<int> dice;

  /// With a roll's mark after it.
  std::string full_text() const;
};

/// The client's side of one table, seated or watching. It keeps the view whole across lost
/// connections, checks every roll, and sends each action so that it is applied once.
class TableClient {
 public:
  struct Handlers {
    std::function<void(const Remark&)> remark;
    /// The view, or whether an action is pending, has changed.
    std::function<void()> changed;
  };

  TableClient(Session& session, const JsonValue& joined, Handlers handlers);
  ~TableClient();
  TableClient(const TableClient&) = delete;
  TableClient& operator=(const TableClient&) = delete;

  /// The owner passes on what the Session tells it.
  void online();
  void receive(const JsonValue& message);

  const TableView& view() const { return view_; }
  /// Whether the view is up to date and none of its requests awaits its answer.
  bool is_settled() const { return requests_.empty() && !present_; }
  int failed_proofs() const { return failed_proofs_; }
  /// The error code of the last action; empty unless it was refused.
  const std::string& last_refusal() const { return last_refusal_; }

  bool keeps_a_seat() const { return view_.seat && !view_.is_over() && !leaving_; }
  /// Whether a rated game has been decided, and the new ratings have yet to come.
  bool awaits_ratings() const;
  bool is_muted() const { return muted_; }
  /// Hides what others say, or shows it again.
  void toggle_mute();

  void say(const std::string& text);
  void act(const Action& action);
  void start(const std::vector<std::string>& bots);
  void leave(std::function<void()> left);
  /// Gives the `seats` of the answer.
  void fetch_statistics(std::function<void(const JsonValue&)> fetched);
  /// Gives lines of text, which may say why there is none.
  void fetch_analysis(std::function<void(const std::string&)> fetched);

 private:
  /// Sends a request about this table. A refusal is remarked on, unless `refused` takes it.
  std::int64_t request(std::string_view type, const Session::Fields& fields,
                       Session::Answered answered,
                       std::function<bool(const JsonValue&)> refused = {},
                       Session::Patience patience = Session::Patience::waits);
  void rejoin(bool afresh);
  void finish_catching_up();
  void settle_action(const JsonValue& update);
  void apply(const JsonValue& update);
  void show_chat(const JsonValue& message) const;
  void note_presence(const JsonValue& message);
  void remark(Remark::Kind kind, std::string text) const {
    handlers_.remark({kind, std::move(text)});
  }

  Session& session_;
  Handlers handlers_;
  TableView view_;
  ProofChecker checker_;
  std::optional<JsonValue> present_;  ///< The `joined` where a catch-up ends.
  std::vector<std::int64_t> requests_;
  std::int64_t rejoin_request_ = 0;
  struct {
    std::int64_t id = -1;
    std::int64_t step = -1;
  } action_;  ///< The latest sent.
  bool leaving_ = false;
  bool muted_ = false;
  int failed_proofs_ = 0;
  std::string last_refusal_;
};

}  // namespace dicehall::client
