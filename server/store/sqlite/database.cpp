#include "server/store/sqlite/database.hpp"

#include <system_error>

#include <fmt/format.h>
#include <sqlite3.h>

#include "common/json/json_writer.hpp"
#include "server/store/packing.hpp"
#include "server/store/sqlite/spelling.hpp"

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

/// Binds a copy of a value to one parameter, and gives SQLite's result.
struct Bind {
  int operator()(sql::Value::Null /*null*/) const { return sqlite3_bind_null(statement, index); }
  int operator()(std::int64_t number) const { return sqlite3_bind_int64(statement, index, number); }
  int operator()(double number) const { return sqlite3_bind_double(statement, index, number); }

  // An empty text or blob may have no address, and SQLite would take that for null.

  int operator()(std::string_view text) const {
    return sqlite3_bind_text64(statement, index, text.empty() ? "" : text.data(), text.size(),
                               SQLITE_TRANSIENT, SQLITE_UTF8);
  }

  int operator()(sql::Value::Blob blob) const {
    if (blob.empty()) return sqlite3_bind_zeroblob(statement, index, 0);
    return sqlite3_bind_blob64(statement, index, blob.data(), blob.size(), SQLITE_TRANSIENT);
  }

  int operator()(const sql::Value::List& texts) const {
    JsonWriter json;
    json.begin_array();
    for (const sql::Value& text : texts) json.value(std::get<std::string_view>(text.held));
    return (*this)(std::string_view(json.end_array().take()));
  }

  sqlite3_stmt* statement;
  int index;
};

}  // namespace

Statement::Statement(sqlite3_stmt* statement, const sql::Values& values) : statement_(statement) {
  int index = 0;
  for (const sql::Value& value : values)
    check(sqlite3_db_handle(statement), std::visit(Bind{statement, ++index}, value.held));
}

bool Statement::next() {
  const int result = sqlite3_step(statement_.get());
  check(sqlite3_db_handle(statement_.get()), result);
  return result == SQLITE_ROW;
}

bool Statement::is_null(int column) const {
  return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

std::int64_t Statement::integer(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

double Statement::real(int column) const {
  return sqlite3_column_double(statement_.get(), column);
}

std::string_view Statement::view(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

sql::Value Statement::value(int column) const {
  switch (sqlite3_column_type(statement_.get(), column)) {
    case SQLITE_INTEGER:
      return integer(column);
    case SQLITE_FLOAT:
      return real(column);
    case SQLITE_TEXT:
      return view(column);
    case SQLITE_BLOB:
      return blob(view(column));
    default:
      return {};
  }
}

sql::Values Statement::values() const {
  sql::Values row(sqlite3_column_count(statement_.get()));
  for (int column = 0; column < std::ssize(row); ++column) row[column] = value(column);
  return row;
}

void Statement::Reset::operator()(sqlite3_stmt* statement) const {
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

sql::Rows Database::query(const char* sql, const sql::Values& values) {
  return sql::Rows(std::make_unique<Statement>(prepared(sql), values));
}

std::int64_t Database::run(const char* sql, const sql::Values& values) {
  start(sql, values).next();
  return sqlite3_changes(connection_.get());
}

void Database::run_script(const std::string& sql) {
  check(connection_.get(), sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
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
    check(connection_.get(), sqlite3_prepare_v3(connection_.get(), respell(sql).c_str(), -1,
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
                                             const std::function<void(Statement&)>& visit) {
  constexpr int max_failures_in_a_row = 100'000;
  std::optional<std::int64_t> last_skipped;
  for (int failures = 0; failures < max_failures_in_a_row; ++failures) {
    try {
      const std::int64_t least = from;
      for (Statement rows = database.start(sql, {least}); rows.next(); ++from, failures = 0) {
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
