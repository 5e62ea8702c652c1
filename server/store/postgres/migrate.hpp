#pragma once

#include <functional>
#include <string>

namespace dicehall {

/// Hears how many rows of a kind have been copied so far, and whether that is all.
using MigrationProgress = std::function<void(std::string_view kind, std::size_t rows, bool done)>;

/// Copies a SQLite store into a database that holds nothing yet: all of it, or none. The file is
/// then marked as a backup, since play elsewhere will reveal its secrets. Throws StoreError.
void migrate_to_postgres(const std::string& sqlite_file, const std::string& url,
                         const MigrationProgress& progress);

/// Has the next start give every unfinished table new dice secrets. No server may be running.
void mark_as_restored(const std::string& url);

}  // namespace dicehall
