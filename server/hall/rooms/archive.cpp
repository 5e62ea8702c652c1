#include "server/hall/rooms/archive.hpp"

#include "server/hall/table/restore.hpp"

namespace dicehall {
namespace {

void add_ending(Queries& queries, StoredTable& stored) {
  add_chat(queries, stored);
  stored.rating_changes = queries.rating_changes(stored.id);
  stored.rematch = queries.latest_after(stored.id);
  if (!needs_last_update(stored)) return;
  for (auto& last : queries.updates(stored.id, stored.last_seq - 1, stored.last_seq))
    stored.snapshot_update = std::move(last);
}

Archive::Copy read_copy(Queries& queries, TableId id, Time now) {
  Archive::Copy copy{queries.table(id)};
  if (!copy.stored || copy.stored->is_set_aside) return copy;
  StoredTable& stored = *copy.stored;
  if (stored.ended) {
    add_ending(queries, stored);
  } else {
    stored.later_updates = queries.updates(id, stored.snapshot_seq, stored.last_seq);
  }
  try {
    copy.activity = restore_activity(stored, now);
  } catch (const StoreError& /*which may quote the dice's key*/) {
    return copy;
  }
  return copy;
}

}  // namespace

Async<std::shared_ptr<Archive::Copy>> Archive::load(TableId id) {
  const auto [entry, is_new] = under_way_.try_emplace(id, std::make_shared<Load>());
  const std::shared_ptr<Load> load = entry->second;
  load->id = id;
  if (is_new) loading_.add(carry_out(load));
  const Signal done;
  load->waiting.emplace_back(gate_.tab(), done);
  co_await done;
  if (load->failure) throw Refusal(*load->failure);
  co_return std::shared_ptr<Copy>(load, &load->copy);
}

Async<> Archive::carry_out(std::shared_ptr<Load> load) {
  constexpr std::size_t max_kept = 4;
  try {
    load->copy = co_await reader_.query_at_once(read_copy, load->id, now_);
    while (std::exchange(load->is_stale, false))
      load->copy = co_await reader_.query(read_copy, load->id, now_);
    load->ended = now_;
    recent_.push_front(load);
    if (recent_.size() > max_kept) recent_.pop_back();
  } catch (const Refusal& failure) {
    load->failure = failure.code() == ErrorCode::damaged ? damaged_table(load->id) : failure;
  }
  under_way_.erase(load->id);
  for (const auto& [tab, done] : std::exchange(load->waiting, {})) gate_.measure(tab, done);
}

std::shared_ptr<Archive::Copy> Archive::recent(TableId id, Duration age) const {
  for (const auto& load : recent_) {
    if (load->id == id && load->copy.activity && now_ < load->ended + age)
      return {load, &load->copy};
  }
  return nullptr;
}

void Archive::forget(std::optional<TableId> id) {
  std::erase_if(recent_, [id](const auto& load) { return id.value_or(load->id) == load->id; });
  for (const auto& [table, load] : under_way_) load->is_stale |= id.value_or(table) == table;
}

}  // namespace dicehall
