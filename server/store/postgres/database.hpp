#pragma once

#include <deque>
#include <unordered_map>

#include "server/store/database.hpp"

struct pg_conn;
struct pg_result;

namespace dicehall::postgres {

/// A connection that sends its statements without waiting for one another. Unless a statement was
/// at fault, a failure closes it, which rolls back.
class Database final : public sql::Database {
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

  // The first two wait for their statement and all sent before.

  sql::Rows query(const char* sql, const sql::Values& values = {}) override;
  std::int64_t run(const char* sql, const sql::Values& values = {}) override;
  void send(const char* sql, const sql::Values& values = {}) override;

 private:
  class Result;

  struct Finish {
    void operator()(pg_conn* connection) const;
  };

  std::int64_t backend();
  std::unique_ptr<Result> await_results();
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
