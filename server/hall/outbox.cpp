#include "server/hall/outbox.hpp"

#include <algorithm>
#include <utility>

namespace dicehall {

void Outbox::send(ConnectionId to, Text text, Pace pace) {
  filling_.items.emplace_back(Message{to, std::move(text), pace});
}

void Outbox::send_if_unanswered(ConnectionId to, Text text) {
  filling_.items.emplace_back(Message{to, std::move(text), Pace::prompt, true});
}

void Outbox::answer(ConnectionId to, RequestId re, Text text, std::function<void()> undo) {
  filling_.items.emplace_back(Answer{to, re, std::move(text), std::move(undo)});
}

void Outbox::promise_answer(ConnectionId to, RequestId re, std::function<void()> undo) {
  filling_.items.emplace_back(Answer{to, re, nullptr, std::move(undo), true});
}

void Outbox::refuse(ConnectionId to, RequestId re, const Refusal& refusal) {
  ++counts_.refusals.at(static_cast<std::size_t>(refusal.code()));
  answer(to, re, std::make_shared<const std::string>(refusal.to_message(re)));
}

void Outbox::refuse_at_once(ConnectionId to, RequestId re, const Refusal& refusal) {
  ++counts_.refusals.at(static_cast<std::size_t>(refusal.code()));
  transport_.send(to, refusal.to_message(re), Pace::prompt);
  transport_.answered(to, re);
}

void Outbox::send_unavailable(ConnectionId to, RequestId re) {
  refuse_at_once(to, re,
                 Refusal::unavailable(stalled_ ? "the server cannot write to its store"
                                               : "the server is too busy"));
}

void Outbox::count_action(std::span<const int> faces) {
  ++filling_.tally.actions;
  for (const int face : faces) ++filling_.tally.faces.at(face - 1);
}

Census Outbox::census() const {
  Census census = counts_;
  census.actions_waiting = filling_.tally.actions;
  census.records_waiting = filling_.work.records.size();
  census.messages_waiting = filling_.items.size();
  return census;
}

const Work* Outbox::take_work() {
  if (with_journal_) return nullptr;
  if (!committing_) {
    std::swap(filling_, sealed_);
    if (!sealed_.has_work()) {
      release();
      return nullptr;
    }
  }
  committing_ = with_journal_ = true;
  return &sealed_.work;
}

void Outbox::committed() {
  committing_ = with_journal_ = stalled_ = false;
  release();
}

void Outbox::failed() {
  with_journal_ = false;
  stalled_ = true;
  withdraw_answers(sealed_);
  withdraw_answers(filling_);
}

void Outbox::drop_writes() {
  for (Batch* batch : {&sealed_, &filling_}) {
    batch->work.records.clear();
    batch->tally = {};
    std::erase_if(batch->items,
                  [](const auto& item) { return !std::holds_alternative<Callback>(item); });
  }
}

bool Outbox::is_full() const {
  constexpr std::size_t max_records = 20'000;
  constexpr std::size_t max_items = 200'000;
  return filling_.work.records.size() >= max_records || filling_.items.size() >= max_items ||
         filling_.work.reads.size() >= max_reads_;
}

void Outbox::release() {
  for (auto& item : sealed_.items) {
    if (const auto* message = std::get_if<Message>(&item)) {
      if (!message->in_reserve) transport_.send(message->to, *message->text, message->pace);
    } else if (const auto* answer = std::get_if<Answer>(&item)) {
      if (answer->text) transport_.send(answer->to, *answer->text, Pace::prompt);
      if (!answer->is_promise) transport_.answered(answer->to, answer->re);
    } else if (const auto* bulletin = std::get_if<Bulletin>(&item)) {
      transport_.share(*bulletin);
    } else {
      std::get<Callback>(item)();
    }
  }
  const Tally tally = std::exchange(sealed_.tally, {});
  counts_.announced.actions += tally.actions;
  std::ranges::transform(counts_.announced.faces, tally.faces, counts_.announced.faces.begin(),
                         std::plus());
  sealed_.items.clear();
  sealed_.work.records.clear();
  sealed_.work.reads.clear();
}

void Outbox::withdraw_answers(Batch& batch) {
  // Undoing may add items, so the answers are taken out first.
  std::vector<Answer> withdrawn;
  for (auto& item : batch.items) {
    if (auto* answer = std::get_if<Answer>(&item)) withdrawn.push_back(std::move(*answer));
    if (auto* message = std::get_if<Message>(&item)) message->in_reserve = false;
  }
  std::erase_if(batch.items, [](const auto& item) { return std::holds_alternative<Answer>(item); });
  for (const Answer& answer : withdrawn) {
    send_unavailable(answer.to, answer.re);
    if (answer.undo) answer.undo();
  }
}

}  // namespace dicehall
