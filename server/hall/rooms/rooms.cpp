// How Rooms takes tables in, and stores and announces their updates.

#include "server/hall/rooms/rooms.hpp"

namespace dicehall {
namespace {

// These bound what a start after a crash has to replay, and what the store keeps in memory.
constexpr Seq max_unsaved_updates = 256;
constexpr std::size_t max_unsaved_bytes = std::size_t{256} * 1024;
constexpr std::size_t max_unsaved_bytes_in_all = std::size_t{48} * 1024 * 1024;

}  // namespace

Room* Rooms::find(TableId id) {
  const auto found = rooms_.find(id);
  return found == rooms_.end() ? nullptr : &found->second;
}

Room& Rooms::open(Table table, const std::optional<Practice>& practice,
                  std::optional<std::string> key, Address payer) {
  table.clock().show_with(environment_.wall_offset);
  outbox_.write(record::NewTable{table.id(), table.header(practice, now_), table.creator(), key,
                                 table.is_lasting()});
  const bool is_beyond_quota = crowds_the_hall(payer);
  Room& room = add(std::move(table), std::move(payer));
  room.standstill.is_brief = is_beyond_quota;
  room.key = std::move(key);
  chronicle_.note_opened(room.table);
  save(room);
  for (const auto& players : {room.table.players(), room.table.awaited()}) {
    for (const PlayerId& player : players) listeners_.seated(player, room.table.id());
  }
  return room;
}

void Rooms::adopt(const StoredTable& stored) try {
  Room* known = find(stored.id);
  Room& room = known != nullptr ? *known : add(Table::restore(stored, now_), stored);
  const bool needs_new_dice = stored.needs_new_dice && !room.table.is_practice();
  if (needs_new_dice) publish_change(room, room.table.rekey(environment_.random(), now_));
  const Standstill standstill = Table::standstill_of(stored);
  recall_standstill(room, standstill);
  if (needs_new_dice || standstill.since == Time{}) save(room);
  if (room.table.fixture() != nullptr) background_.add(call_off_with_its_tournament(stored.id));
} catch (const StoreError& fault) {
  set_aside_.insert(stored.id);
  outbox_.write(record::SetAside{stored.id});
  settings_.log(Severity::error,
                std::string(fault.what()) + "; it is set aside, and the others play on");
}

/// No hall had the game, if the tournament was called off while it was passing between two.
Async<> Rooms::call_off_with_its_tournament(TableId game) try {
  const TableId tournament = at(game).table.fixture()->tournament;
  const auto has_ended = co_await outbox_.look_up(&Queries::has_ended, tournament);
  if (Room* room = find(game); has_ended == true && room != nullptr && !room->table.over())
    call_off(*room);
} catch (const Refusal& /*which has been logged*/) {
  co_return;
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
  if (!copy->table) throw damaged_table(id);
  archive_.forget(id);
  Room& room = add(std::move(*copy->table), *copy->stored);
  // For those who are still waiting at the gate to ask about it.
  room.kept_until = now_ + std::chrono::seconds(1);
  co_return &room;
}

Async<const Table*> Rooms::look_at(TableId id, bool may_be_stale) {
  if (find(id) == nullptr) co_await outbox_.until_sent();
  auto copy = archive_.recent(id, std::chrono::seconds(may_be_stale ? 60 : 2));
  if (find(id) == nullptr && !(copy && (may_be_stale || copy->table->over())))
    copy = co_await archive_.load(id);
  if (const Room* room = find(id)) co_return &room->table;
  if (!copy->stored) co_return nullptr;
  if (!copy->table) throw damaged_table(id);
  co_return &*copy->table;
}

Room& Rooms::add(Table table, const StoredTable& stored) {
  Room& room = add(std::move(table), Address());
  room.snapshot_bytes = stored.snapshot.size();
  room.rating_changes = stored.rating_changes;
  room.rematch = stored.rematch;
  room.chat = stored.chat;
  room.is_chat_damaged = stored.is_chat_damaged;
  return room;
}

Room& Rooms::add(Table table, Address payer) {
  const TableId id = table.id();
  Room& room = rooms_
                   .emplace(id, Room{.table = std::move(table),
                                     .last_change = now_,
                                     .standstill = {environment_.stamp()}})
                   .first->second;
  room.payer = std::move(payer);
  room.table.clock().show_with(environment_.wall_offset);
  room.snapshot_seq = room.table.seq();
  if (!room.table.over()) reindex(room);
  plan_house_moves(room);
  schedule(room);
  if (room.table.tournament() != nullptr && !room.table.over()) listeners_.tournament_news(room);
  return room;
}

void Rooms::remove(Room& room) {
  const TableId id = room.table.id();
  for (const Subscriber& subscriber : room.subscribers)
    subscriptions_.erase({subscriber.connection, id});
  if (room.alarm) alarms_.erase({*room.alarm, id});
  archive_.forget(id);
  rooms_.erase(id);
}

Message Rooms::publish_action(Room& room, std::string update) {
  Message message = publish(room, std::move(update), {});
  outbox_.count_action(room.table.proved_faces());
  if (room.table.over()) reindex(room);
  return message;
}

void Rooms::publish_change(Room& room, std::string update, std::optional<ConnectionId> except) {
  chronicle_.note_change(room.table, update);
  publish(room, std::move(update), except);
  reindex(room);
}

void Rooms::conduct(Room& room, const JsonValue& event) {
  const auto summary = [&] { return std::pair(room.table.status(), room.table.members().size()); };
  const auto before = summary();
  std::string text = room.table.conduct(event, now_);
  chronicle_.note_change(room.table, text);
  publish(room, std::move(text), {});
  if (summary() != before) reindex(room);
}

Message Rooms::publish(Room& room, std::string update, std::optional<ConnectionId> except) {
  const Table& table = room.table;
  Message message = Message::of(std::move(update), room.facts(Facts::Kind::update, table.seq()));
  outbox_.write(record::Update{table.id(), table.seq(), message.text});
  send_to(room, message,
          [&](const Subscriber& one) { return one.live && one.connection != except; });
  if (except && room.subscriber(*except) != nullptr) outbox_.send_if_unanswered(*except, message);
  if (const auto result = result_of(table, environment_.wall())) {
    outbox_.write(*result);
    if (result->rated) background_.add(tell_ratings(table.id(), table.players(), room.subscribers));
  }
  if (table.over()) chronicle_.note_ended(table);
  room.last_change = now_;
  room.standstill.since = environment_.stamp();
  set_dormant(room, false);
  save_what_is_due(room, message.text->size());
  plan_house_moves(room);
  schedule(room);
  if (table.tournament() != nullptr || (table.fixture() != nullptr && table.over()))
    listeners_.tournament_news(room);
  return message;
}

const ChatLine& Rooms::say(Room& room, const Player& speaker, std::string text,
                           ConnectionId except) {
  const Table& table = room.table;
  // Under a name taken since they sat down, they could pass for their opponent.
  room.chat.push_back({room.lines_said() + 1, speaker.id,
                       table.name_of(speaker.id).value_or(speaker.name), table.seat_of(speaker.id),
                       std::move(text)});
  if (std::ssize(room.chat) > ChatLine::max_shown) room.chat.erase(room.chat.begin());
  outbox_.write(record::Said{table.id(), room.chat.back()});
  tell(room, room.message_of(room.chat.back()), except);
  return room.chat.back();
}

void Rooms::write_joined_fields(JsonWriter& json, const Room& room,
                                std::optional<Seat> seat) const {
  const Table& table = room.table;
  table.write_joined_fields(json.field("seat", seat).field("away", room.away()), now_);
  json.optional_field("rematch", room.rematch);
  if (!room.rating_changes.empty()) write_ratings(json, table.players(), room.rating_changes);
  if (const auto allowed = standstill_allowed(room); allowed && !table.is_offer()) {
    json.field("closes_at", unix_ms(table.clock().shown(abandon_time(room))));
    json.field("closes_after_ms", allowed->count());
  }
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
  JsonWriter json;
  write_ratings(json.begin_message("ratings").field("table", table), players, changes);
  const Message message = Message::of(json.end_object().take());
  for (const ConnectionId reader : readers) outbox_.send(reader, message);
}

void Rooms::reindex(const Room& room) {
  index_.refresh(room);
  peers_.share_listing(room);
}

void Rooms::save(Room& room) {
  const Table& table = room.table;
  std::string snapshot = table.snapshot(room.standstill);
  // It takes the place of the last, and the store folds the updates since.
  outbox_.note_freed(std::exchange(room.snapshot_bytes, snapshot.size()) +
                     saved_by_folding(room.unsaved_bytes));
  outbox_.write(
      record::Snapshot{table.id(), table.seq(), std::move(snapshot),
                       table.over() ? std::optional(environment_.stamp()) : std::nullopt});
  room.snapshot_seq = table.seq();
  room.unsaved_bytes = 0;
  ++snapshots_;
}

void Rooms::save_what_is_due(Room& room, std::size_t new_bytes) {
  bytes_published_ += new_bytes;
  room.unsaved_bytes += new_bytes;
  const Seq unsaved = room.table.seq() - room.snapshot_seq;
  if (room.table.over() || unsaved >= max_unsaved_updates ||
      room.unsaved_bytes >= max_unsaved_bytes) {
    save(room);
  } else if (unsaved == 1) {
    unsaved_.push_back({room.table.id(), room.snapshot_seq, bytes_published_});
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
    if (room.snapshot_seq != room.table.seq()) save(room);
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
