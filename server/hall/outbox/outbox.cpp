#include "server/hall/outbox/outbox.hpp"

#include <algorithm>
#include <utility>

namespace dicehall {

void Outbox::write(Record record) {
  gate_.cost().stored += static_cast<std::int64_t>(size_in_store(record));
  if (!std::holds_alternative<record::Update>(record)) filling_.writers.push_back(gate_.tab());
  filling_.work.records.push_back(std::move(record));
}

void Outbox::note_seen(const PlayerId& player, std::string address, Time at) {
  if (!filling_.sightings) {
    filling_.sightings = std::make_shared<Sightings>();
    // Ahead of any expiry.
    filling_.work.maintenance.insert(filling_.work.maintenance.begin(), filling_.sightings);
  }
  filling_.sightings->players.push_back(player);
  filling_.sightings->addresses[player] = std::move(address);
  filling_.sightings->at = at;
}

Async<> Outbox::settle_ownership(std::function<void()> change) {
  filling_.work.ownership.push_back(std::move(change));
  return until_sent();
}

Async<> Outbox::until_sent() {
  const Signal turn;
  filling_.items.emplace_back(Turn{turn, gate_.tab()});
  co_await turn;
}

void Outbox::count_sent(std::string_view text, Pace pace) {
  gate_.cost().bytes += std::ssize(text);
  // The others are written many at a time.
  if (pace == Pace::prompt) ++gate_.cost().messages;
}

void Outbox::send(ConnectionId to, Message message) {
  count_sent(*message.text, message.pace);
  filling_.items.emplace_back(Outgoing{to, std::move(message)});
}

void Outbox::send_to_crowd(std::vector<ConnectionId> to, Message message) {
  const std::int64_t bytes = std::ssize(to) * std::ssize(*message.text);
  gate_.cost().bytes += bytes;
  gate_.cost().crowd_bytes += bytes;
  filling_.items.emplace_back(ToCrowd{std::move(to), std::move(message)});
}

void Outbox::send_if_unanswered(ConnectionId to, Message message) {
  filling_.items.emplace_back(Outgoing{to, std::move(message), true});
}

void Outbox::send_at_once(ConnectionId to, std::string_view text, Pace pace) {
  count_sent(text, pace);
  transport_.send(to, text, pace);
}

void Outbox::note_hearing(ConnectionId connection, TableId table, bool does) {
  after_commit([=, this] { transport_.hears(connection, table, does); });
}

void Outbox::after_commit(std::function<void()> announce) {
  filling_.items.emplace_back(Announcement{std::move(announce)});
}

void Outbox::answer(const ReplyTo& to, Message message, std::function<void()> undo) {
  if (message.text) count_sent(*message.text, message.pace);
  filling_.items.emplace_back(Answer{to, std::move(message), std::move(undo)});
}

void Outbox::promise_answer(const ReplyTo& to, std::function<void()> undo) {
  filling_.items.emplace_back(Answer{to, {}, std::move(undo), true});
}

void Outbox::refuse(const ReplyTo& to, const Refusal& refusal) {
  answer(to, count_refusal(to, refusal));
}

void Outbox::refuse_at_once(const ReplyTo& to, const Refusal& refusal) {
  deliver(to, count_refusal(to, refusal));
}

Message Outbox::count_refusal(const ReplyTo& to, const Refusal& refusal) {
  ++counts_.refusals.at(static_cast<std::size_t>(refusal.code()));
  return Message::of(refusal.to_message(to.id));
}

void Outbox::count_action(std::span<const int> faces) {
  ++filling_.tally.actions;
  for (const int face : faces) ++filling_.tally.faces.at(face - 1);
}

Counts Outbox::counts() const {
  Counts counts = counts_;
  counts.is_short_of_room = room_left_ != RoomLeft::enough;
  counts.actions_waiting = filling_.tally.actions;
  counts.records_waiting = filling_.work.records.size();
  counts.messages_waiting = filling_.items.size();
  return counts;
}

const Work* Outbox::take_work() {
  if (with_journal_) return nullptr;
  if (!committing_) {
    std::swap(filling_, sealed_);
    if (sealed_.work.is_empty()) {
      release();
      return nullptr;
    }
  }
  committing_ = with_journal_ = true;
  return &sealed_.work;
}

void Outbox::committed(const Committed& commit) {
  committing_ = with_journal_ = stalled_ = false;
  const RoomLeft left = room_left_after(commit, settings_);
  if (std::exchange(room_left_, left) != left) log_room_left(left, commit, settings_);
  charge_for(commit);
  release();
}

void Outbox::charge_for(const Committed& commit) {
  for (const auto& writer : sealed_.writers) {
    if (writer) gate_.charge(*writer, {commit.records / std::ssize(sealed_.writers)});
  }
  auto time = commit.operations.begin();
  const auto charge_each = [&](const auto& operations) {
    for (const auto& operation : operations) {
      if (time == commit.operations.end()) return;
      if (const auto asker = sealed_.askers.find(operation.get()); asker != sealed_.askers.end())
        gate_.charge(asker->second, {*time});
      ++time;
    }
  };
  charge_each(sealed_.work.maintenance);
  charge_each(sealed_.work.queries);
}

void Outbox::failed() {
  with_journal_ = false;
  stalled_ = true;
  withdraw_answers(sealed_);
  withdraw_answers(filling_);
}

void Outbox::drop_uncommitted() {
  for (Batch* batch : {&sealed_, &filling_}) {
    batch->work.records.clear();
    batch->tally = {};
    std::erase_if(batch->items,
                  [](const auto& item) { return !std::holds_alternative<Turn>(item); });
  }
}

bool Outbox::keeps_up() const {
  constexpr std::size_t max_records = 20'000;
  constexpr std::size_t max_items = 200'000;
  return !stalled_ && filling_.work.records.size() < max_records &&
         filling_.items.size() < max_items;
}

Refusal Outbox::unavailability() const {
  return Refusal::unavailable(stalled_     ? "the server cannot write to its store"
                              : keeps_up() ? "the server's disk is full"
                                           : "the server is too busy");
}

void Outbox::transmit(ConnectionId to, const Message& message) {
  if (message.sign_in) transport_.signed_in(to, *message.sign_in);
  transport_.send(to, *message.text, message.pace);
}

void Outbox::deliver(const ReplyTo& to, const Message& answer) {
  if (answer.text) transmit(to.connection, answer);
  transport_.answered(to.connection, to.id);
}

void Outbox::release() {
  for (const auto& item : sealed_.items) {
    if (const auto* outgoing = std::get_if<Outgoing>(&item)) {
      if (!outgoing->in_reserve) transmit(outgoing->to, outgoing->message);
    } else if (const auto* crowd = std::get_if<ToCrowd>(&item)) {
      for (const ConnectionId to : crowd->to)
        transport_.send(to, *crowd->message.text, Pace::unhurried);
    } else if (const auto* answer = std::get_if<Answer>(&item)) {
      if (!answer->is_promise) deliver(answer->to, answer->message);
    } else if (const auto* announcement = std::get_if<Announcement>(&item)) {
      announcement->make();
    } else {
      gate_.measure(std::get<Turn>(item).tab, std::get<Turn>(item).signal);
    }
  }
  const Tally tally = std::exchange(sealed_.tally, {});
  counts_.announced.actions += tally.actions;
  std::ranges::transform(counts_.announced.faces, tally.faces, counts_.announced.faces.begin(),
                         std::plus());
  sealed_.items.clear();
  sealed_.writers.clear();
  sealed_.askers.clear();
  sealed_.sightings.reset();
  sealed_.work.records.clear();
  sealed_.work.ownership.clear();
  sealed_.work.maintenance.clear();
  sealed_.work.queries.clear();
}

void Outbox::withdraw_answers(Batch& batch) {
  // Undoing may add items, so the answers are taken out first.
  std::vector<Answer> withdrawn;
  for (auto& item : batch.items) {
    if (auto* answer = std::get_if<Answer>(&item)) withdrawn.push_back(std::move(*answer));
    if (auto* outgoing = std::get_if<Outgoing>(&item)) outgoing->in_reserve = false;
  }
  std::erase_if(batch.items, [](const auto& item) { return std::holds_alternative<Answer>(item); });
  for (const Answer& answer : withdrawn) {
    refuse_at_once(answer.to, unavailability());
    if (answer.undo) answer.undo();
  }
}

}  // namespace dicehall
