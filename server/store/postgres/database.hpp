#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

struct pg_conn;
struct pg_result;

namespace dicehall::postgres {

/// A statement's result.
class Rows {
 public:
  explicit Rows(pg_result* result) : result_(result) {}

  /// Moves to the next row, if there is one.
  bool next();
  bool is_null(int column) const;
  bool boolean(int column) const { return text(column) == "t"; }
  /// 0 for null.
  std::int64_t integer(int column) const;
  double real(int column) const;
  std::string text(int column) const;
  std::string bytes(int column) const;
  std::int64_t changed() const;

 private:
  struct Clear {
    void operator()(pg_result* result) const;
  };

  std::unique_ptr<pg_result, Clear> result_;
  int row_ = -1;
};

/// A value in PostgreSQL's text form, or null.
struct Parameter {
  Parameter(std::string_view value) : text(value) {}
  Parameter(const std::string& value) : text(value) {}
  Parameter(bool value) : text(value ? "t" : "f") {}
  Parameter(std::int64_t value) : text(std::to_string(value)) {}
  Parameter(double value);
  Parameter(std::span<const std::byte> blob);
  Parameter(const char*) = delete;
  template <class T>
  Parameter(const std::optional<T>& value) : text(value ? Parameter(*value).text : std::nullopt) {}
  template <class T>
  Parameter(const std::vector<T>& items) : text("{") {
    for (const T& item : items) append_item(Parameter(item).text.value());
    *text += '}';
  }

  std::optional<std::string> text;

 private:
  void append_item(std::string_view item);
};

/// A connection that prepares each statement once, and sends them without waiting for one another.
/// A failure throws StoreError. Unless a statement was at fault it also closes the connection,
/// which rolls back.
class Database {
 public:
  /// No message holds the `url`, since a password may be in it.
  explicit Database(const std::string& url);

  bool is_open() const { return connection_ != nullptr; }
  /// Which one it is, without the password.
  std::string name() const;

  /// Throws if a pool gives the session to others between transactions. Call it first, so that
  /// nothing is left in a session that is not ours.
  void require_own_session();
  /// For work that may rightly take hours. It lifts PostgreSQL's limits too, and logs what it waits
  /// for.
  void wait_without_limit();
  /// As it was at first: ten seconds of silence are a failure.
  void limit_waiting();

  /// A failure shows at the next `query`. `sql` must be a literal: its address is the key of the
  /// cache.
  void send(const char* sql, const std::vector<Parameter>& parameters = {});
  /// Waits for this statement and all sent before.
  Rows query(const char* sql, const std::vector<Parameter>& parameters = {});
  /// The first column of the first row; 0 if it is null or there is none.
  std::int64_t integer(const char* sql, const std::vector<Parameter>& parameters = {});

 private:
  struct Finish {
    void operator()(pg_conn* connection) const;
  };

  std::int64_t backend();
  Rows await_results();
  pg_result* next_result();
  void await_input();
  std::string what_it_waits_for() const;
  void require(bool success);
  [[noreturn]] void fail(std::string_view cause);

  /// What `wait_without_limit` keeps.
  struct Patience {
    std::int64_t backend = 0;
    std::string lifted_limits;  ///< As JSON.
  };

  std::string url_;
  std::optional<Patience> patience_;
  std::unique_ptr<pg_conn, Finish> connection_;
  std::unordered_map<const char*, std::string> statements_;
  std::uint64_t statements_named_ = 0;
  /// For each result still to come: the statement that it prepares, or null.
  std::deque<const char*> awaited_;
};

}  // namespace dicehall::postgres
