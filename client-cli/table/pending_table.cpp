#include "client-cli/table/pending_table.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace dicehall::client {

PendingTable::PendingTable(Session& session, TableRequest asked, Handlers handlers)
    : session_(session),
      asked_(std::move(asked)),
      handlers_(std::move(handlers)),
      channel_(session) {
  channel_->on_online([this] { online(); });
  channel_->on<message::Joined>([this](const auto& joined) { take_answer(joined.guide.message); });
  channel_->on<message::Unqueued>([this](const auto& /*unqueued*/) {
    if (queued_)
      refuse({ErrorCode::unavailable,
              "you have queued on another connection, which took this one's place"});
  });
  if (session_.is_online()) send();
}

PendingTable::~PendingTable() {
  if (!is_over() && asked_.type == request::Queue::type) session_.post(request::Unqueue{});
}

void PendingTable::online() {
  if (is_sent_ && !queued_) return;
  // A lost connection loses its place in the queue, unless it was matched just before.
  for (const TableId table : session_.own_tables().tables) {
    if (queued_ && std::ranges::count(tables_before_, table) == 0)
      asked_ = TableRequest::join(table.to_string());
  }
  send();
}

void PendingTable::send() try {
  is_sent_ = true;
  queued_ = false;
  constexpr int recent_updates = 12;
  TableRequest::Way way = asked_.make(session_.catalog());
  request::Backlog* backlog = std::get_if<request::Join>(&way);
  if (backlog == nullptr) backlog = std::get_if<request::Watch>(&way);
  if (backlog != nullptr && asked_.recalls) backlog->recent = recent_updates;
  ask(way, [this, way](const message::Error& error) {
    const auto* join = std::get_if<request::Join>(&way);
    const bool is_full = join != nullptr && error.code == ErrorCode::table_full;
    is_full ? do_without_a_seat(*join, error) : refuse(error);
  });
} catch (const Refusal& refusal) {
  channel_->after(
      {}, [this, error = message::Error{refusal.code(), refusal.what()}] { refuse(error); });
}

void PendingTable::ask(const TableRequest::Way& way, const Refused& refused) {
  const auto answered = [this](const JsonValue& answer) { take_answer(answer); };
  std::visit([&](const auto& one) { channel_->ask<JsonValue>(one, answered, refused); }, way);
}

/// The id may be the code of a tournament, or that of an evening's earlier table. And someone who
/// watches a hosted game can have a seat in the next.
void PendingTable::do_without_a_seat(const request::Join& join, const message::Error& refusal) {
  const request::AboutTable about{join.table};
  const auto refused = [this, refusal](const auto& /*error*/) { refuse(refusal); };
  const auto seen = [=, this](const message::Joined& table) {
    const bool has_a_next = asked_.recalls && table.host && table.status != Status::over;
    if (!asked_.may_watch && !has_a_next && !table.rematch && table.game != "tournament")
      return refuse(refusal);
    ask(request::Watch{about, {.recent = join.recent}}, refused);
  };
  channel_->ask<message::Joined>(request::Watch{about, {}, /*passive=*/true}, seen, refused);
}

void PendingTable::take_answer(const JsonValue& answer) {
  if (const auto queued = read_if<message::Queued>(answer)) {
    queued_ = true;
    tables_before_ = session_.own_tables().tables;
    handlers_.queued(
        fmt::format("Looking for an opponent near your rating, {}...", queued->rating));
    return;
  }
  channel_.reset();
  if (is<message::Tournament>(answer)) {
    handlers_.at_tournament(read_message<message::Tournament>(answer).table);
    return;
  }
  const auto joined = read_message<message::Joined>(answer);
  joined.game == "tournament" ? handlers_.at_tournament(joined.table) : handlers_.at_table(joined);
}

void PendingTable::refuse(const message::Error& error) {
  channel_.reset();
  handlers_.refused(error);
}

}  // namespace dicehall::client
