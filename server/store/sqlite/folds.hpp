#pragma once

#include "server/store/fold.hpp"
#include "server/store/sqlite/database.hpp"

// The SQL tables `folds` and `mentions`.

namespace dicehall::sqlite {

void write_folds(Database& database, TableId table, const std::vector<Fold>& folds);
void note_mentions_in_header(Database& database, TableId table, std::string_view header);
/// Makes whatever `mentions` lacks.
void note_all_mentions(Database& database);

/// The last `seq` that is folded; 0 if none is.
Seq folded_through(Database& database, TableId table);

/// Moves the rows of an older format's `updates` into folds. Each part is a transaction, so that
/// it goes on after a crash.
void fold_single_updates(Database& database);

}  // namespace dicehall::sqlite
