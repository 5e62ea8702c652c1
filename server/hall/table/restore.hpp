#pragma once

#include <memory>

#include "server/activity/activity.hpp"

// From what is stored to a Table or a Tournament.

namespace dicehall {

/// As the first line of a log has it, before any update. Its dice have no key.
std::unique_ptr<Activity> activity_from_header(const JsonValue& header, PlayerId creator, Time now);
/// Loads the snapshot and plays the later updates again. Throws StoreError.
std::unique_ptr<Activity> restore_activity(const StoredTable& stored, Time now);

/// The first line of its log, for anyone to read. Practice dice would give the cups away.
std::string public_header(const StoredTable& stored);
/// Whether restoring a finished table needs its `snapshot_update`, to tell how it ended.
bool needs_last_update(const StoredTable& stored);
/// Nothing, if it is damaged.
std::optional<PlayerId> creator_of(const StoredTable& stored);
Standstill standstill_of(const StoredTable& stored);

}  // namespace dicehall
