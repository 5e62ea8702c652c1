#pragma once

#include <functional>
#include <unordered_map>

#include "server/store/database.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace dicehall::sqlite {

/// A running statement.
class Statement final : public sql::Cursor {
 public:
  Statement(sqlite3_stmt* statement, const sql::Values& values);

  bool next() override;
  bool is_null(int column) const override;
  bool boolean(int column) const override { return integer(column) != 0; }
  std::int64_t integer(int column) const override;
  double real(int column) const override;
  std::string text(int column) const override { return std::string(view(column)); }
  std::string bytes(int column) const override { return text(column); }
  /// The whole row, to be copied elsewhere. It is good until the next.
  sql::Values values() const;

 private:
  struct Reset {
    void operator()(sqlite3_stmt* statement) const;
  };

  std::string_view view(int column) const;
  sql::Value value(int column) const;

  std::unique_ptr<sqlite3_stmt, Reset> statement_;
};

class Database final : public sql::Database {
 public:
  /// The file must exist.
  explicit Database(const std::string& file);

  sql::Rows query(const char* sql, const sql::Values& values = {}) override;
  std::int64_t run(const char* sql, const sql::Values& values = {}) override;
  void send(const char* sql, const sql::Values& values = {}) override { run(sql, values); }

  /// As `query`, for copying whole rows.
  Statement start(const char* sql, const sql::Values& values = {}) {
    return {prepared(sql), values};
  }

  void run_script(const std::string& sql);
  /// Ends the open transaction, if a failure has not done so already.
  void roll_back() noexcept;
  /// Whether closing moves the write-ahead log into the main file.
  void checkpoint_on_close(bool enabled);
  /// Calls it every thousand rows or so, in the middle of any statement. It must not throw.
  void call_while_working(std::function<void()> callback);

 private:
  struct Close {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  sqlite3_stmt* prepared(const char* sql);

  std::unique_ptr<std::function<void()>> while_working_;
  std::unique_ptr<sqlite3, Close> connection_;
  std::unordered_map<const char*, std::unique_ptr<sqlite3_stmt, Close>> statements_;
};

/// Visits the rows from the key `from` on, and steps over damaged pages. `sql` takes the least key,
/// and gives rows in the order of their keys, which come first. Gives the last key that it had to
/// step over, if any; the greatest possible if it found no end to the damage.
std::optional<std::int64_t> scan_past_damage(Database& database, const char* sql, std::int64_t from,
                                             const std::function<void(Statement&)>& visit);

}  // namespace dicehall::sqlite
