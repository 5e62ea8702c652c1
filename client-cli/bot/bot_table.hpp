#pragma once

#include <memory>

#include "client-cli/bot/adviser.hpp"
#include "client-cli/bot/score.hpp"
#include "client-cli/table/table_client.hpp"

namespace dicehall::client {

/// A program's seat at one table, from `joined` to the result. A fault gives the seat up.
class BotTable : private Audience {
 public:
  struct Handlers {
    std::function<void(const std::string& table, const std::string& text, bool is_given_up)> fault;
    /// Called once, from the loop, so it may destroy the table.
    std::function<void(const BotResult&)> ended;
  };

  BotTable(Session& session, Adviser& adviser, const message::Joined& joined, Handlers handlers);

  /// Does whatever the table now calls for. The owner calls it once, to begin.
  void changed() override;

  bool has_started() const { return !view().is_open(); }
  int failed_proofs() const { return client_.failed_proofs(); }

 private:
  void tell(const Remark& remark) override;
  void hear(const message::Update& update) override;

  /// It takes the untold events.
  Sight sight();
  void take_turn(const message::Turn& turn);
  void follow_advice(std::int64_t step, const Adviser::Advice& advice);
  void take_refusal(const message::Error& error);
  void forfeit(const ProgramFault& fault, bool is_given_up);
  void check_log_and_end();
  void end();
  void complain(const std::string& text) const;
  const TableView& view() const { return client_.view(); }

  Adviser& adviser_;
  Handlers handlers_;
  TableClient client_;
  UntoldEvents untold_;
  Seat seat_ = view().seat.value_or(Seat{});  ///< The latest that it has had.
  bool is_playing_ = true;
  bool has_ended_ = false;
  bool is_thinking_ = false;
  std::int64_t step_sent_ = -1;
  std::optional<ProgramFault> fault_if_refused_;  ///< None for a forced move.
  BotResult result_;
};

}  // namespace dicehall::client
