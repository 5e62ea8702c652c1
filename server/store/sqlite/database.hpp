#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace dicehall::sqlite {

/// A running statement. Text parameters are not copied, and must outlive it.
class Rows {
 public:
  explicit Rows(sqlite3_stmt* statement) : statement_(statement) {}

  /// Moves to the next row, if there is one.
  bool next();
  bool is_null(int column) const;
  bool boolean(int column) const { return integer(column) != 0; }
  std::int64_t integer(int column) const;
  double real(int column) const;
  std::string text(int column) const;
  /// Every column, as text or as null.
  std::vector<std::optional<std::string>> all() const;

  void bind(int index, std::int64_t value);
  void bind(int index, double value);
  void bind(int index, std::string_view value);
  void bind(int index, std::span<const std::byte> blob);
  void bind_all(const Rows& row);
  template <class T>
  void bind(int index, const std::optional<T>& value) {
    if (value) bind(index, *value);
  }

 private:
  struct Reset {
    void operator()(sqlite3_stmt* statement) const;
  };

  std::unique_ptr<sqlite3_stmt, Reset> statement_;
};

/// A connection that prepares each statement once. Failures throw StoreError.
class Database {
 public:
  /// The file must exist.
  explicit Database(const std::string& file);

  /// `sql` must be a literal: its address is the key of the cache.
  template <class... Values>
  Rows query(const char* sql, const Values&... values) {
    Rows rows(prepared(sql));
    [[maybe_unused]] int index = 0;
    (rows.bind(++index, values), ...);
    return rows;
  }

  template <class... Values>
  void run(const char* sql, const Values&... values) {
    query(sql, values...).next();
  }

  /// The first column of the first row; 0 if it is null or there is none.
  template <class... Values>
  std::int64_t integer(const char* sql, const Values&... values) {
    Rows rows = query(sql, values...);
    return rows.next() ? rows.integer(0) : 0;
  }

  /// With the columns of another connection's row as its parameters.
  void run_with_row(const char* sql, const Rows& row);
  void run_script(const std::string& sql);
  std::int64_t rows_changed() const;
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
                                             const std::function<void(Rows&)>& visit);

}  // namespace dicehall::sqlite
