#include "server/store/sqlite/database.hpp"

#include <system_error>

#include <fmt/format.h>
#include <sqlite3.h>

#include "server/store/types.hpp"

namespace dicehall::sqlite {
namespace {

void check(sqlite3* connection, int result) {
  if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE) return;
  std::string cause = sqlite3_errmsg(connection);
  // A fault of ours, which no retry can mend. Stopping loses nothing that was announced.
  if (result == SQLITE_CONSTRAINT) throw std::logic_error(cause);
  if (result == SQLITE_CORRUPT || result == SQLITE_NOTADB ||
      sqlite3_extended_errcode(connection) == SQLITE_IOERR_CORRUPTFS) {
    throw StoreDamage(cause);
  }
  const int system_error = sqlite3_system_errno(connection);
  if ((result == SQLITE_IOERR || result == SQLITE_CANTOPEN) && system_error != 0) {
    cause += fmt::format(" ({})", std::generic_category().message(system_error));
  }
  throw StoreError(cause);
}

}  // namespace

bool Rows::next() {
  const int result = sqlite3_step(statement_.get());
  check(sqlite3_db_handle(statement_.get()), result);
  return result == SQLITE_ROW;
}

bool Rows::is_null(int column) const {
  return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

std::int64_t Rows::integer(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

double Rows::real(int column) const {
  return sqlite3_column_double(statement_.get(), column);
}

std::string Rows::text(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  if (bytes == nullptr) return "";
  return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

std::vector<std::optional<std::string>> Rows::all() const {
  std::vector<std::optional<std::string>> columns(sqlite3_column_count(statement_.get()));
  for (int column = 0; column < std::ssize(columns); ++column) {
    const int type = sqlite3_column_type(statement_.get(), column);
    // SQLite's own text for a real number would round it.
    if (type != SQLITE_NULL)
      columns[column] = type == SQLITE_FLOAT ? fmt::to_string(real(column)) : text(column);
  }
  return columns;
}

void Rows::bind(int index, std::int64_t value) {
  check(sqlite3_db_handle(statement_.get()), sqlite3_bind_int64(statement_.get(), index, value));
}

void Rows::bind(int index, double value) {
  check(sqlite3_db_handle(statement_.get()), sqlite3_bind_double(statement_.get(), index, value));
}

void Rows::bind(int index, std::string_view value) {
  check(sqlite3_db_handle(statement_.get()),
        sqlite3_bind_text64(statement_.get(), index, value.data(), value.size(), SQLITE_STATIC,
                            SQLITE_UTF8));
}

void Rows::bind(int index, std::span<const std::byte> blob) {
  check(sqlite3_db_handle(statement_.get()),
        sqlite3_bind_blob64(statement_.get(), index, blob.data(), blob.size(), SQLITE_STATIC));
}

void Rows::bind_all(const Rows& row) {
  sqlite3_stmt* from = row.statement_.get();
  for (int column = 0; column < sqlite3_column_count(from); ++column) {
    check(sqlite3_db_handle(statement_.get()),
          sqlite3_bind_value(statement_.get(), column + 1, sqlite3_column_value(from, column)));
  }
}

void Rows::Reset::operator()(sqlite3_stmt* statement) const {
  sqlite3_reset(statement);
  sqlite3_clear_bindings(statement);
}

Database::Database(const std::string& file) {
  constexpr int busy_timeout_ms = 2000;
  sqlite3* opened = nullptr;
  const int result =
      sqlite3_open_v2(file.c_str(), &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
  connection_.reset(opened);
  check(opened, result);
  sqlite3_busy_timeout(opened, busy_timeout_ms);
}

void Database::run_with_row(const char* sql, const Rows& row) {
  Rows statement(prepared(sql));
  statement.bind_all(row);
  statement.next();
}

void Database::run_script(const std::string& sql) {
  check(connection_.get(), sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

std::int64_t Database::rows_changed() const {
  return sqlite3_changes(connection_.get());
}

void Database::roll_back() noexcept {
  sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

void Database::checkpoint_on_close(bool enabled) {
  sqlite3_db_config(connection_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, enabled ? 0 : 1, nullptr);
}

void Database::call_while_working(std::function<void()> callback) {
  constexpr int steps_between_calls = 10'000;
  while_working_ = std::make_unique<std::function<void()>>(std::move(callback));
  sqlite3_progress_handler(
      connection_.get(), steps_between_calls,
      [](void* function) {
        (*static_cast<std::function<void()>*>(function))();
        return 0;
      },
      while_working_.get());
}

sqlite3_stmt* Database::prepared(const char* sql) {
  auto& statement = statements_[sql];
  if (!statement) {
    sqlite3_stmt* made = nullptr;
    check(connection_.get(), sqlite3_prepare_v3(connection_.get(), sql, -1,
                                                SQLITE_PREPARE_PERSISTENT, &made, nullptr));
    statement.reset(made);
  }
  return statement.get();
}

void Database::Close::operator()(sqlite3* connection) const {
  sqlite3_close(connection);
}
void Database::Close::operator()(sqlite3_stmt* statement) const {
  sqlite3_finalize(statement);
}

std::optional<std::int64_t> scan_past_damage(Database& database, const char* sql, std::int64_t from,
                                             const std::function<void(Rows&)>& visit) {
  constexpr int max_failures_in_a_row = 100'000;
  std::optional<std::int64_t> last_skipped;
  for (int failures = 0; failures < max_failures_in_a_row; ++failures) {
    try {
      const std::int64_t least = from;
      for (Rows rows = database.query(sql, least); rows.next(); ++from, failures = 0) {
        // Going on from such a key would lead back to the same damage for ever.
        if (rows.integer(0) < least) throw StoreDamage("a row is out of order");
        from = rows.integer(0);
        visit(rows);
      }
      return last_skipped;
    } catch (const StoreDamage&) {
      last_skipped = from++;
    }
  }
  return INT64_MAX;
}

}  // namespace dicehall::sqlite
