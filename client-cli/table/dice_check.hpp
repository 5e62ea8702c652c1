#pragma once

#include <deque>
#include <functional>

#include "client-cli/session/session.hpp"
#include "client-cli/table/remark.hpp"
#include "client-cli/table/sealed_shares.hpp"
#include "client-cli/table/table_view.hpp"
#include "kit/proofs/game_verdict.hpp"
#include "kit/proofs/proof_checker.hpp"

namespace dicehall::client {

/// The client's part in one table's fair dice: it seals and sends the viewer's shares, checks every
/// roll, and says what that proved.
class DiceCheck {
 public:
  /// What an update showed: the mark for its roll, and anything else that the user should hear.
  struct Finding {
    Verdict::Mark mark = Verdict::Mark::none;
    std::vector<Remark> remarks;
  };

  /// `view` is as the table was joined.
  explicit DiceCheck(const TableView& view);

  /// Calls `send` with what goes with the action, and takes the request's id from it.
  void send(Seat seat, const std::string& action,
            const std::function<std::int64_t(const SealedShares::Stamp&)>& send);
  /// Takes every update in order, with the view from before it.
  Finding check(const Update& update, const TableView& view);
  void give_up_seat() const { shares_.discard(); }

  /// Lines that explain the marks of the latest rolls.
  std::string explain_marks() const;
  bool has_missed_rolls() const { return has_missed_rolls_; }
  /// On the whole game, as far as the client has seen it; empty for practice.
  std::string verdict_text() const { return practice_ ? "" : verdict_.text(); }
  /// Gives the verdict by the log, for a client that has missed some rolls.
  void check_log(Session& session,
                 std::function<void(const std::string& text, int failed_in_log)> fetched) const;

 private:
  std::string table_;
  bool practice_;
  bool has_missed_rolls_;
  ProofChecker checker_;
  SealedShares shares_;
  GameVerdict verdict_;
  std::deque<std::string> explanations_;
};

}  // namespace dicehall::client
