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

bool blames_the_move(const message::Error& error) {
  using enum ErrorCode;
  return error.code == illegal_action || error.code == bad_request ||
         error.code == not_enough_credits;
}

}  // namespace

BotTable::BotTable(Session& session, Adviser& adviser, const message::Joined& joined,
                   Handlers handlers)
    : adviser_(adviser),
      handlers_(std::move(handlers)),
      client_(session, joined, *this,
              {.action_refused = [this](const message::Error& error) { take_refusal(error); },
               .lost =
                   [this](const message::Error& error) {
                     complain("the table is out of reach: " + error_text(error) + "\n");
                     end();
                   }}),
      result_{.table = view().id, .rated = view().rated} {}

void BotTable::tell(const Remark& remark) {
  if (remark.kind == Remark::Kind::alarm) complain("!!! " + remark.text + " !!!\n");
}

void BotTable::hear(const message::Update& update) {
  JsonWriter events;
  for (const JsonValue& happened : update.events) events.value(happened);
  untold_.add(events.take());
}

Sight BotTable::sight() {
  return {view().description,  view().id,      view().options.dump(),
          view().state.dump(), untold_.take(), seat_};
}

void BotTable::changed() {
  seat_ = view().seat.value_or(seat_);
  if (!is_playing_) return;
  if (view().is_over() || !view().seat) {
    is_playing_ = false;
    check_log_and_end();
  } else if (view().my_turn() != nullptr && client_.is_settled() && !is_thinking_) {
    take_turn(*view().my_turn());
  }
}

void BotTable::take_turn(const message::Turn& turn) {
  if (const auto forced = forced_action(view().description, turn)) {
    fault_if_refused_.reset();
    step_sent_ = turn.step;
    client_.act(*forced);
    return;
  }
  is_thinking_ = true;
  const std::function advised = [this, step = turn.step](const Adviser::Advice& advice) {
    follow_advice(step, advice);
  };
  adviser_.ask(view(), sight(), client_.channel().guard(advised));
}

void BotTable::follow_advice(std::int64_t step, const Adviser::Advice& advice) {
  is_thinking_ = false;
  if (!is_playing_) return;
  // The clock may have made that move meanwhile.
  const message::Turn* turn = view().my_turn();
  if (!advice.action) {
    forfeit(advice.fault, advice.is_given_up);
  } else if (turn != nullptr && turn->step == step) {
    fault_if_refused_ = advice.fault;
    step_sent_ = step;
    client_.act(*advice.action);
  }
}

void BotTable::take_refusal(const message::Error& error) {
  const message::Turn* turn = view().my_turn();
  if (!is_playing_ || turn == nullptr || turn->step != step_sent_) return;
  if (fault_if_refused_ && blames_the_move(error)) {
    const std::string text =
        fault_if_refused_->what() + ("\nThe server said: " + error_text(error));
    forfeit({ProgramFault::Kind::illegal, text}, false);
  } else {
    client_.come_back();  // The server knows something that the view does not.
  }
}

void BotTable::forfeit(const ProgramFault& fault, bool is_given_up) {
  is_playing_ = false;
  result_.fault = fault.kind();
  handlers_.fault(view().id, fault.what(), is_given_up);
  client_.leave([this] { check_log_and_end(); });
}

void BotTable::check_log_and_end() {
  client_.after_ratings([this] {
    client_.fetch_verdict([this](const std::string& verdict) {
      if (client_.dice().has_missed_rolls()) complain(verdict);
      end();
    });
  });
}

void BotTable::end() {
  is_playing_ = false;
  if (std::exchange(has_ended_, true)) return;
  result_.timeouts = client_.timeouts();
  // A game may have ended while the bot was on its way out.
  result_.kind = result_.fault && !view().is_over() ? BotResult::Kind::lost : result_in(view());
  for (const auto& rating : view().ratings.value_or(BySeat<message::RatingChange>{})) {
    if (rating.seat == view().seat) result_.rating = rating;
  }
  // The game may go on without it.
  const auto outcome =
      view().outcome.value_or(result_.fault ? forfeit_by(seat_, view().seats.size())
                                            : message::Outcome{.reason = Ending::cancelled});
  adviser_.tell(end_line(sight(), outcome),
                [ended = handlers_.ended, result = result_] { ended(result); });
}

void BotTable::complain(const std::string& text) const {
  std::cerr << view().id + ": " + text;
}

}  // namespace dicehall::client
