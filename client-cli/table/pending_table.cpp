#include "client-cli/table/pending_table.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace dicehall::client {

PendingTable::PendingTable(Session& session, TableRequest asked, Session::Answered ended,
                           std::function<void(const std::string&)> notice)
    : session_(session),
      asked_(std::move(asked)),
      ended_(std::move(ended)),
      notice_(std::move(notice)) {
  if (session_.is_online()) send();
}

PendingTable::~PendingTable() {
  session_.forget(request_);
  if (!over_ && asked_.type == "queue")
    session_.request("unqueue", no_fields, [](const JsonValue& /*answer*/) {});
}

void PendingTable::send() {
  queued_ = false;
  const auto fields = [this](JsonWriter& json) { asked_.fields(json, session_.catalog()); };
  request_ = session_.request(asked_.type, fields, [this](const JsonValue& answer) {
    if (answer["type"].text() != "queued") {
      end(answer);
      return;
    }
    queued_ = true;
    tables_before_ = session_.tables();
    notice_(
        fmt::format("Looking for an opponent near your rating, {}...", answer["rating"].integer()));
  });
}

void PendingTable::online() {
  if (request_ == 0) send();
  if (!queued_ || over_) return;
  // A lost connection loses its place in the queue, unless it was matched just before.
  for (const std::string& table : session_.tables()) {
    if (std::ranges::count(tables_before_, table) == 0) asked_ = TableRequest::join(table);
  }
  send();
}

void PendingTable::receive(const JsonValue& message) {
  if (!over_ && message["type"].text() == "joined") end(message);
}

void PendingTable::end(const JsonValue& answer) {
  over_ = true;
  session_.forget(request_);
  ended_(answer);
}

}  // namespace dicehall::client
