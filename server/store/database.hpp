#pragma once

#include <concepts>
#include <span>
#include <variant>

#include "server/store/types.hpp"

// What SQLite and PostgreSQL have in common, so that a statement is written once for both.

namespace dicehall::sql {

/// A statement's parameter. It only refers to a text or a blob, which must last through the call.
struct Value {
  using Null = std::monostate;
  using Blob = std::span<const std::byte>;
  using List = std::vector<Value>;

  Value() = default;
  Value(std::integral auto number) : held(static_cast<std::int64_t>(number)) {}
  Value(double number) : held(number) {}
  Value(std::string_view text) : held(text) {}
  Value(const std::string& text) : held(std::string_view(text)) {}
  Value(Blob blob) : held(blob) {}
  Value(Time time) : held(unix_ms(time)) {}
  Value(TableId table) : held(table.number) {}
  template <class T>
  Value(const std::optional<T>& maybe) : Value(maybe ? Value(*maybe) : Value()) {}
  /// For `= ANY ($1)`. SQLite takes only a list of texts.
  template <class T>
  Value(const std::vector<T>& items) : held(List(items.begin(), items.end())) {}

  std::variant<Null, std::int64_t, double, std::string_view, Blob, List> held;
};

using Values = std::vector<Value>;

/// A database's own way through a statement's result.
class Cursor {
 public:
  virtual ~Cursor() = default;

  virtual bool next() = 0;
  virtual bool is_null(int column) const = 0;
  virtual bool boolean(int column) const = 0;
  virtual std::int64_t integer(int column) const = 0;
  virtual double real(int column) const = 0;
  virtual std::string text(int column) const = 0;
  virtual std::string bytes(int column) const = 0;
};

/// A statement's result. SQLite makes each row as it is asked for, so read them before changing
/// what they come from.
class Rows {
 public:
  explicit Rows(std::unique_ptr<Cursor> cursor) : cursor_(std::move(cursor)) {}

  /// Moves to the next row, if there is one.
  bool next() { return cursor_->next(); }

  bool is_null(int column) const { return cursor_->is_null(column); }
  bool boolean(int column) const { return cursor_->boolean(column); }
  /// 0 for null.
  std::int64_t integer(int column) const { return cursor_->integer(column); }
  double real(int column) const { return cursor_->real(column); }
  /// Empty for null.
  std::string text(int column) const { return cursor_->text(column); }
  std::string bytes(int column) const { return cursor_->bytes(column); }
  Time time(int column) const { return Time(Duration(integer(column))); }
  TableId table(int column) const { return {integer(column)}; }

  std::optional<double> real_or_null(int column) const {
    return is_null(column) ? std::nullopt : std::optional(real(column));
  }

  std::optional<Time> time_or_null(int column) const {
    return is_null(column) ? std::nullopt : std::optional(time(column));
  }

 private:
  std::unique_ptr<Cursor> cursor_;
};

/// A connection that prepares each statement once. A failure throws StoreError.
///
/// `sql` must be a literal: its address is the key of the cache, and so no user's text can be in
/// it. One that both databases run is written for PostgreSQL, with `$1` and its locks on rows.
/// `sqlite/spelling.cpp` lists the few words that SQLite is given otherwise.
class Database {
 public:
  virtual ~Database() = default;

  virtual Rows query(const char* sql, const Values& values = {}) = 0;
  /// Gives how many rows it has changed.
  virtual std::int64_t run(const char* sql, const Values& values = {}) = 0;
  /// Saves a round trip by not waiting, so a failure may show only at the next `query` or `run`.
  virtual void send(const char* sql, const Values& values = {}) = 0;

  /// The first column of the first row; 0 if it is null or there is none.
  std::int64_t integer(const char* sql, const Values& values = {}) {
    Rows rows = query(sql, values);
    return rows.next() ? rows.integer(0) : 0;
  }

  /// The first column of every row.
  std::vector<std::string> texts(const char* sql, const Values& values = {}) {
    std::vector<std::string> texts;
    for (Rows rows = query(sql, values); rows.next();) texts.push_back(rows.text(0));
    return texts;
  }
};

}  // namespace dicehall::sql
