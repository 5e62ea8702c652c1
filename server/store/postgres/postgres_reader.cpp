#include "server/store/postgres/postgres_reader.hpp"

namespace dicehall {

void PostgresReader::read(Operation<Queries>& operation) {
  if (is_suspect_.exchange(false)) database_.reset();
  // A connection that has been idle may have been cut meanwhile.
  for (bool may_try_again = database_.has_value();; may_try_again = false) {
    try {
      operation.run(queries_);
      return;
    } catch (const StoreError& error) {
      if (database_ && !database_->is_open()) database_.reset();
      if (!database_ && may_try_again) continue;
      operation.fail(error);
      return;
    }
  }
}

postgres::Database& PostgresReader::database() {
  if (database_ && database_->is_open()) return *database_;
  // The reads that follow wait too, while one waits for a locked table.
  database_.emplace(url_).query(
      "SELECT set_config('search_path', 'dicehall', false),"
      " set_config('lock_timeout', '20', false),"
      " set_config('enable_seqscan', 'off', false), set_config('jit', 'off', false)");
  return *database_;
}

}  // namespace dicehall
