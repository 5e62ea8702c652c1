#pragma once

#include "client-cli/session/channel.hpp"
#include "client-cli/table/table_request.hpp"

namespace dicehall::client {

/// A table that has been asked for: one request and, if that is a `queue`, the wait for an
/// opponent.
class PendingTable {
 public:
  /// One of the first three is called, once. None may destroy this.
  struct Handlers {
    std::function<void(const message::Joined&)> at_table;
    std::function<void(TableId code)> at_tournament;
    Refused refused;
    std::function<void(const std::string&)> queued;
  };

  PendingTable(Session& session, TableRequest asked, Handlers handlers);
  /// Leaves the queue, if it is still in it.
  ~PendingTable();
  PendingTable(const PendingTable&) = delete;
  PendingTable& operator=(const PendingTable&) = delete;

  bool is_over() const { return !channel_; }

 private:
  void online();
  void send();
  void ask(const TableRequest::Way& way, const Refused& refused);
  void take_answer(const JsonValue& answer);
  void do_without_a_seat(const request::Join& join, const message::Error& refusal);
  void refuse(const message::Error& error);

  Session& session_;
  TableRequest asked_;
  Handlers handlers_;
  std::optional<Channel> channel_;
  bool is_sent_ = false;
  bool queued_ = false;
  std::vector<TableId> tables_before_;
};

}  // namespace dicehall::client
