#include "client-cli/table/pending_table.hpp"

#include <algorithm>
#include <utility>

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
  const bool recalls = asked_.recalls && (asked_.type == "join" || asked_.type == "watch");
  const auto fields = [&](JsonWriter& json) {
    constexpr int recent_updates = 12;
    asked_.fields(json, session_.catalog());
    if (recalls) json.field("recent", recent_updates);
  };
  request_ = session_.request(asked_.type, fields, [this](const JsonValue& answer) {
    if (is_error(answer) && answer["code"].text() == "table_full" && asked_.type == "join") {
      do_without_a_seat(answer);
      return;
    }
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

void PendingTable::do_without_a_seat(const JsonValue& refusal) {
  if (asked_.may_watch) {
    asked_.type = "watch";
    send();
    return;
  }
  // The id may be the code of a tournament, which has no seats.
  request_ = session_.request(
      "tournament", [&](JsonWriter& json) { asked_.fields(json, session_.catalog()); },
      [this, refusal](const JsonValue& answer) { end(is_error(answer) ? refusal : answer); });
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
  if (over_) return;
  if (message["type"].text() == "joined") end(message);
  if (message["type"].text() == "unqueued" && queued_) {
    end(JsonValue::parse(R"({"type":"error","code":"replaced",
      "message":"you have queued on another connection, which took this one's place"})"));
  }
}

void PendingTable::end(const JsonValue& answer) {
  over_ = true;
  session_.forget(request_);
  ended_(answer);
}

}  // namespace dicehall::client
