#pragma once

#include "client-cli/table/table_request.hpp"

namespace dicehall::client {

/// A table that has been asked for: one request and, if that is a `queue`, the wait for an
/// opponent.
class PendingTable {
 public:
  /// `ended` gets `joined`, `tournament` or an `error`, once, and must not destroy this.
  PendingTable(Session& session, TableRequest asked, Session::Answered ended,
               std::function<void(const std::string&)> notice);
  /// Leaves the queue, if it is still in it.
  ~PendingTable();
  PendingTable(const PendingTable&) = delete;
  PendingTable& operator=(const PendingTable&) = delete;

  bool is_over() const { return over_; }

  /// The owner passes on what the Session tells it.
  void online();
  void receive(const JsonValue& message);

 private:
  void send();
  void do_without_a_seat(const JsonValue& refusal);
  void end(const JsonValue& answer);

  Session& session_;
  TableRequest asked_;
  Session::Answered ended_;
  std::function<void(const std::string&)> notice_;
  std::int64_t request_ = 0;
  bool queued_ = false;
  bool over_ = false;
  std::vector<std::string> tables_before_;
};

}  // namespace dicehall::client
