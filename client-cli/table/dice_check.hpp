#pragma once

#include <deque>
#include <functional>

#include "client-cli/session/session.hpp"
#include "client-cli/table/remark.hpp"
#include "client-cli/table/share_chain.hpp"
#include "client-cli/table/table_view.hpp"
#include "kit/proofs/game_verdict.hpp"
#include "kit/proofs/proof_checker.hpp"

namespace dicehall::client {

/// The client's part in one table's fair dice: it sends the viewer's shares, checks every
/// roll, and says what that proved.
class DiceCheck {
 public:
  /// `view` is as the table was joined.
  explicit DiceCheck(const TableView& view);

  /// Calls `send` with the share for the action, if it has one, and takes the request's id from it.
  void send(Seat seat, const std::string& action,
            const std::function<std::int64_t(const std::optional<std::string>&)>& send);
  void shown(Seat seat, const message::Faces& cup) {
    checker_.shown(seat, {cup.begin(), cup.end()});
  }
  /// Takes every update in order, with the view from before it.
  Verdict check(const Update& update, const TableView& view);
  void give_up_seat() const { shares_.discard(); }

  /// Lines that explain the marks of the latest rolls, and of the game so far.
  std::string explain_marks() const;
  /// That of the latest roll.
  Verdict::Mark mark() const { return mark_; }
  bool has_missed_rolls() const { return has_missed_rolls_; }
  /// On the whole game, as far as the client has seen it; empty for practice.
  std::string verdict_text() const { return practice_ ? "" : verdict_.line() + "\n"; }
  /// Gives the verdict by the log, for a client that has missed some rolls.
  void check_log(Session& session,
                 std::function<void(const std::string& text, int failed_in_log)> fetched) const;

 private:
  std::string table_;
  PlayerId viewer_;
  bool practice_;
  bool has_missed_rolls_;
  ProofChecker checker_;
  ShareChain shares_;
  GameVerdict verdict_;
  Verdict::Mark mark_ = Verdict::Mark::none;
  std::deque<std::string> explanations_;
};

}  // namespace dicehall::client
