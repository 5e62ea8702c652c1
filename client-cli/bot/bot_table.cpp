#include "client-cli/bot/bot_table.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

namespace dicehall::client {
namespace {

BotResult::Kind result_in(const TableView& view) {
  using enum BotResult::Kind;
  if (!view.seat || !view.outcome || !view.outcome->is_decided()) return ended;
  if (view.outcome->is_lost_by_all()) return lost;
  const std::vector<Seat>& winners = view.outcome->winners;
  if (std::ranges::count(winners, *view.seat) == 0) return winners.empty() ? drawn : lost;
  return winners.size() == 1 ? won : drawn;
}

bool blames_the_move(const JsonValue& error) {
  const std::string& code = error["code"].text();
  return code == "illegal_action" || code == "bad_request" || code == "not_enough_credits";
}

}  // namespace

BotTable::BotTable(Session& session, Adviser& adviser, const JsonValue& joined, Handlers handlers)
    : loop_(session.loop()),
      adviser_(adviser),
      handlers_(std::move(handlers)),
      client_(session, joined,
              {.remark =
                   [this](const Remark& remark) {
                     if (remark.kind == Remark::Kind::alarm) tell("!!! " + remark.text + " !!!\n");
                   },
               .changed = [this] { proceed(); },
               .action_refused = [this](const JsonValue& error) { take_refusal(error); },
               .lost =
                   [this](const JsonValue& error) {
                     tell("the table is out of reach: " + error_text(error) + "\n");
                     if (stage_ != Stage::ending) end();
                   }}),
      result_{.table = view().id, .rated = view().rated} {}

void BotTable::online() {
  if (stage_ != Stage::ending) client_.online();
}

void BotTable::receive(const JsonValue& message) {
  const auto cause = message.find("cause");
  if (cause && cause->find("timeout") && Seat::read((*cause)["seat"]) == view().seat &&
      message["seq"].integer() == view().seq + 1) {
    ++result_.timeouts;
  }
  client_.receive(message);
}

void BotTable::proceed() {
  tell_of_failed_proofs();
  if (stage_ == Stage::awaiting_ratings && !client_.awaits_ratings()) check_log_and_end();
  if (stage_ != Stage::playing) return;
  if (view().is_over() || !view().seat) {
    await_ratings();
  } else if (view().my_turn() != nullptr && client_.is_settled() && !is_thinking_) {
    take_turn(*view().my_turn());
  }
}

void BotTable::take_turn(const TableView::Turn& turn) {
  const std::vector<std::string_view> actions(turn.actions.begin(), turn.actions.end());
  if (const auto forced = forced_action(view().game, actions)) {
    fault_if_refused_.reset();
    step_sent_ = turn.step;
    client_.act(*forced);
    return;
  }
  is_thinking_ = true;
  adviser_.ask(view(), [alive = weak_from_this(), step = turn.step](const Adviser::Advice& advice) {
    if (const auto self = alive.lock()) self->follow_advice(step, advice);
  });
}

void BotTable::follow_advice(std::int64_t step, const Adviser::Advice& advice) {
  is_thinking_ = false;
  if (stage_ != Stage::playing) return;
  const TableView::Turn* turn = view().my_turn();
  if (!advice.action) {
    forfeit(advice.fault, advice.is_given_up);
  } else if (turn != nullptr && turn->step == step) {
    fault_if_refused_ = advice.fault;
    step_sent_ = step;
    client_.act(*advice.action);
  } else {
    proceed();  // The clock has made that move.
  }
}

void BotTable::take_refusal(const JsonValue& error) {
  const TableView::Turn* turn = view().my_turn();
  if (stage_ != Stage::playing || turn == nullptr || turn->step != step_sent_) return;
  if (fault_if_refused_ && blames_the_move(error)) {
    const std::string text =
        fault_if_refused_->what() + ("\nThe server said: " + error_text(error));
    forfeit({ProgramFault::Kind::illegal, text}, false);
  } else {
    client_.come_back();  // The server knows something that the view does not.
  }
}

void BotTable::forfeit(const ProgramFault& fault, bool is_given_up) {
  stage_ = Stage::leaving;
  result_.fault = fault.kind();
  handlers_.fault(view().id, fault.what(), is_given_up);
  client_.leave([this] {
    if (stage_ == Stage::leaving) await_ratings();
  });
}

/// The ratings follow the last update, unless the connection or the server's store fails just then.
void BotTable::await_ratings() {
  stage_ = Stage::awaiting_ratings;
  if (!client_.awaits_ratings()) {
    check_log_and_end();
    return;
  }
  loop_.after(std::chrono::seconds(5), [alive = weak_from_this()] {
    const auto self = alive.lock();
    if (self && self->stage_ == Stage::awaiting_ratings) self->check_log_and_end();
  });
}

void BotTable::check_log_and_end() {
  stage_ = Stage::ending;
  if (!client_.has_missed_rolls()) {
    end();
    return;
  }
  client_.fetch_verdict([this](const std::string& verdict) {
    tell(verdict);
    tell_of_failed_proofs();
    end();
  });
}

void BotTable::end() {
  stage_ = Stage::ending;
  // A game may have ended while the bot was on its way out.
  result_.kind = result_.fault && !view().is_over() ? BotResult::Kind::lost : result_in(view());
  for (const JsonValue& rating : view().ratings) {
    if (Seat::read(rating["seat"]) == view().seat) result_.rating = rating;
  }
  loop_.post([ended = handlers_.ended, result = result_] { ended(result); });
}

void BotTable::tell(const std::string& text) const {
  std::cerr << view().id + ": " + text;
}

void BotTable::tell_of_failed_proofs() {
  const int failed = client_.failed_proofs();
  if (failed != failed_proofs_told_)
    handlers_.proofs_failed(failed - std::exchange(failed_proofs_told_, failed));
}

}  // namespace dicehall::client
