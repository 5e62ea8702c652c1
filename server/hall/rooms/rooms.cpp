// How Rooms takes tables in, and stores and announces their updates.

#include "server/hall/rooms/rooms.hpp"

#include "server/hall/table/restore.hpp"
#include "server/hall/table/result.hpp"
#include "server/tournaments/tournament.hpp"

namespace dicehall {
namespace {

// These bound what a start after a crash has to replay, what the store keeps in memory, and
// what an address is charged for until it is packed.
constexpr Seq max_unsaved_updates = 256;
constexpr std::size_t max_unsaved_bytes = std::size_t{64} * 1024;
constexpr std::size_t max_unsaved_bytes_in_all = std::size_t{48} * 1024 * 1024;

}  // namespace

Room* Rooms::find(TableId id) {
  const auto found = rooms_.find(id);
  return found == rooms_.end() ? nullptr : &found->second;
}

Room* Rooms::find_unfinished(TableId id) {
  Room* room = find(id);
  return room == nullptr || room->activity->over() ? nullptr : room;
}

Room& Rooms::open(std::unique_ptr<Activity> activity, const std::optional<Practice>& practice,
                  std::optional<std::string> key, Address payer) {
  activity->show_with(environment_.wall_offset);
  if (const Script* script = activity->script())
    outbox_.write(record::Script{script->hash, script->source});
  outbox_.write(record::NewTable{activity->id(), activity->header(practice, now_),
                                 activity->creator(), key, activity->is_lasting()});
  const bool is_beyond_quota = crowds_the_hall(payer);
  Room& room = add(std::move(activity), std::move(payer));
  room.standstill.is_brief = is_beyond_quota;
  room.key = std::move(key);
  room.steward->note_opening();
  save(room);
  return room;
}

void Rooms::adopt(const StoredTable& stored) try {
  Room* known = find(stored.id);
  Room& room = known != nullptr ? *known : add(restore_activity(stored, now_), stored);
  const bool needs_new_dice = stored.needs_new_dice && !room.activity->is_practice();
  if (needs_new_dice) publish_change(room, room.activity->rekey(environment_.random(), now_));
  const Standstill standstill = standstill_of(stored);
  recall_standstill(room, standstill);
  if (needs_new_dice || standstill.since == Time{}) save(room);
} catch (const StoreError& fault) {
  set_aside_.insert(stored.id);
  outbox_.write(record::SetAside{stored.id});
  settings_.log(Severity::error,
                std::string(fault.what()) + "; it is set aside, and the others play on");
}

Async<> Rooms::recount_set_aside() {
  const std::set<TableId> counted = set_aside_;
  if (counted.empty()) co_return;
  const auto still = co_await outbox_.look_up(&Queries::tables_set_aside);
  for (const TableId table : counted) {
    if (!still.contains(table)) set_aside_.erase(table);
  }
}

Async<Room*> Rooms::load(TableId id) {
  if (find(id) == nullptr) co_await outbox_.until_sent();
  if (Room* room = find(id)) co_return room;
  const auto copy = co_await archive_.load(id);
  if (Room* room = find(id); room != nullptr || !copy->stored) co_return room;
  if (!copy->stored->ended && !copy->stored->is_set_aside)
    throw Refusal::unavailable("the table cannot be reached");
  if (!copy->activity) throw damaged_table(id);
  archive_.forget(id);
  Room& room = add(std::move(copy->activity), *copy->stored);
  // For those who are still waiting at the gate to ask about it.
  room.kept_until = now_ + std::chrono::seconds(1);
  co_return &room;
}

Async<const tournaments::Tournament*> Rooms::look_at(TableId id, bool may_be_stale) {
  if (find(id) == nullptr) co_await outbox_.until_sent();
  auto copy = archive_.recent(id, std::chrono::seconds(may_be_stale ? 60 : 2));
  if (find(id) == nullptr && !(copy && (may_be_stale || copy->activity->over())))
    copy = co_await archive_.load(id);
  if (const Room* room = find(id)) co_return &room->activity->as_tournament();
  if (!copy->stored) co_return nullptr;
  if (!copy->activity) throw damaged_table(id);
  co_return &copy->activity->as_tournament();
}

Room& Rooms::add(std::unique_ptr<Activity> activity, const StoredTable& stored) {
  Room& room = add(std::move(activity), Address());
  room.snapshot_bytes = stored.snapshot.size();
  room.rating_changes = stored.rating_changes;
  room.rematch = stored.rematch;
  room.chat = stored.chat;
  room.is_chat_damaged = stored.is_chat_damaged;
  return room;
}

Room& Rooms::add(std::unique_ptr<Activity> activity, Address payer) {
  const TableId id = activity->id();
  Room& room = rooms_
                   .emplace(id, Room{.activity = std::move(activity),
                                     .last_change = now_,
                                     .standstill = {environment_.stamp()}})
                   .first->second;
  room.payer = std::move(payer);
  room.activity->show_with(environment_.wall_offset);
  room.snapshot_seq = room.activity->seq();
  if (!room.activity->over()) reindex(room);
  room.steward = appoint_steward_(room);
  schedule(room);
  return room;
}

void Rooms::remove(Room& room) {
  const TableId id = room.id();
  for (const Subscriber& subscriber : room.subscribers)
    subscriptions_.erase({subscriber.connection, id});
  if (room.alarm) alarms_.erase({*room.alarm, id});
  archive_.forget(id);
  rooms_.erase(id);
}

Message Rooms::publish_action(Room& room, std::string update) {
  Message message = publish(room, std::move(update), {});
  outbox_.count_action(room.activity->proved_faces());
  if (room.activity->over()) reindex(room);
  return message;
}

void Rooms::publish_change(Room& room, std::string update, std::optional<ConnectionId> except) {
  chronicle_.note_change(*room.activity, update);
  publish(room, std::move(update), except);
  room.steward->note_seating(except);
  reindex(room);
}

void Rooms::conduct(Room& room, const event::OfTournament& happening) {
  const auto summary = [&] {
    return std::pair(room.activity->status(), room.activity->members().size());
  };
  const auto before = summary();
  std::string text = room.activity->as_tournament().conduct(happening, now_);
  chronicle_.note_change(*room.activity, text);
  publish(room, std::move(text), {});
  if (summary() != before) reindex(room);
}

Message Rooms::publish(Room& room, std::string update, std::optional<ConnectionId> except) {
  Message message = Message::of(std::move(update));
  outbox_.write(record::Update{room.id(), room.activity->seq(), message.text});
  send_to(room, message,
          [&](const Subscriber& one) { return one.live && one.connection != except; });
  if (except && room.subscriber(*except) != nullptr) outbox_.send_if_unanswered(*except, message);
  if (room.activity->shaken_at() == room.activity->seq()) show_cups(room);
  room.last_change = now_;
  room.standstill.since = environment_.stamp();
  set_dormant(room, false);
  room.steward->note_change();
  save_what_is_due(room, message.text->size());
  schedule(room);
  return message;
}

void Rooms::publish_result(const Room& room, const record::Result& result) {
  outbox_.write(result);
  if (result.rated)
    background_.add(tell_ratings(room.id(), room.activity->members(), room.subscribers));
}

void Rooms::tell_steward(TableId id) {
  Room* room = find_unfinished(id);
  if (room == nullptr) return;
  room->steward->note_change();
  schedule(*room);
}

const ChatLine& Rooms::say(Room& room, const Player& speaker, std::string text,
                           ConnectionId except) {
  const Activity& activity = *room.activity;
  // Under a name taken since they sat down, they could pass for their opponent.
  room.chat.push_back({room.lines_said() + 1, speaker.id,
                       activity.name_of(speaker.id).value_or(speaker.name),
                       activity.seat_of(speaker.id), std::move(text)});
  if (std::ssize(room.chat) > ChatLine::max_shown) room.chat.erase(room.chat.begin());
  outbox_.write(record::Said{activity.id(), room.chat.back()});
  tell(room, Message::of(message_text(room.message_of(room.chat.back()))), except);
  return room.chat.back();
}

void Rooms::carry_chat(Room& room, std::vector<ChatLine> lines) {
  for (ChatLine& line : lines) {
    line.number = room.lines_said() + 1;
    outbox_.write(record::Said{room.id(), room.chat.emplace_back(std::move(line))});
  }
}

message::Joined Rooms::joined(const Room& room, std::optional<Seat> seat) const {
  const Activity& activity = *room.activity;
  message::Joined joined = activity.joined(now_);
  joined.seat = seat;
  if (seat && activity.shaken_at()) {
    const auto dice = activity.cup_of(*seat);
    joined.cup.emplace(dice.begin(), dice.end());
  }
  joined.away = room.away();
  joined.rematch = room.rematch;
  if (!room.rating_changes.empty())
    joined.ratings = ratings_by_seat(activity.members(), room.rating_changes);
  if (const auto closing = activity.over() ? std::nullopt : room.steward->closing()) {
    joined.closes_at = activity.shown(closing->at);
    joined.closes_after_ms = closing->after.count();
  }
  return joined;
}

/// The store works them out, in the commit that ends the game. Whoever heard that end is told, even
/// one who ended it by leaving.
Async<> Rooms::tell_ratings(TableId table, std::vector<PlayerId> players,
                            std::vector<Subscriber> heard_the_end) {
  std::vector<RatingChange> changes;
  try {
    changes = co_await outbox_.look_up(&Queries::rating_changes, table);
  } catch (const Refusal& /*which has been logged*/) {
    co_return;
  }
  if (changes.empty()) co_return;
  std::set<ConnectionId> readers;
  for (const Subscriber& subscriber : heard_the_end) readers.insert(subscriber.connection);
  if (Room* room = find(table)) {
    room->rating_changes = changes;
    for (const Subscriber& subscriber : room->subscribers) readers.insert(subscriber.connection);
  }
  const Message message =
      Message::of(message_text(message::Ratings{table, ratings_by_seat(players, changes)}));
  for (const ConnectionId reader : readers) outbox_.send(reader, message);
}

void Rooms::reindex(const Room& room) {
  index_.refresh(room);
  peers_.share_listing(room);
}

void Rooms::save(Room& room) {
  const Activity& activity = *room.activity;
  std::string snapshot = activity.snapshot(room.standstill);
  // It takes the place of the last, and the store folds the updates since.
  outbox_.note_freed(std::exchange(room.snapshot_bytes, snapshot.size()) +
                     saved_by_folding(room.unsaved_bytes));
  outbox_.write(
      record::Snapshot{activity.id(), activity.seq(), std::move(snapshot),
                       activity.over() ? std::optional(environment_.stamp()) : std::nullopt});
  room.snapshot_seq = activity.seq();
  room.unsaved_bytes = 0;
  room.is_standstill_saved = true;
  ++snapshots_;
}

void Rooms::save_what_is_due(Room& room, std::size_t new_bytes) {
  bytes_published_ += new_bytes;
  room.unsaved_bytes += new_bytes;
  const Seq unsaved = room.activity->seq() - room.snapshot_seq;
  if (room.activity->over() || room.standstill.clock_used || unsaved >= max_unsaved_updates ||
      room.unsaved_bytes >= max_unsaved_bytes) {
    save(room);
  } else if (unsaved == 1) {
    unsaved_.push_back({room.id(), room.snapshot_seq, bytes_published_});
  }
  while (!unsaved_.empty() &&
         bytes_published_ - unsaved_.front().since_byte >= max_unsaved_bytes_in_all) {
    Room* oldest = find(unsaved_.front().table);
    if (oldest != nullptr && oldest->snapshot_seq == unsaved_.front().snapshot_seq) save(*oldest);
    unsaved_.pop_front();
  }
}

void Rooms::save_all() {
  for (auto& [id, room] : rooms_) {
    if (room.snapshot_seq != room.activity->seq() || !room.is_standstill_saved) save(room);
  }
}

void Rooms::clear() {
  archive_.forget();
  rooms_.clear();
  index_ = {};
  subscriptions_.clear();
  alarms_.clear();
  unsaved_.clear();
}

}  // namespace dicehall
