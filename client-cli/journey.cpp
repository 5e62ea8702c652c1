#include "client-cli/journey.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace dicehall::client {

Journey::Journey(Session& session, Destination destination, Session::Answered ended,
                 std::function<void(const std::string&)> notice)
    : session_(session),
      destination_(std::move(destination)),
      ended_(std::move(ended)),
      notice_(std::move(notice)) {
  set_out();
}

Journey::~Journey() {
  session_.forget(request_);
  if (!over_ && destination_.type == "queue")
    session_.request("unqueue", no_fields, [](const JsonValue& /*answer*/) {});
}

void Journey::set_out() {
  queued_ = false;
  request_ =
      session_.request(destination_.type, destination_.fields, [this](const JsonValue& answer) {
        if (answer["type"].text() != "queued") {
          end(answer);
          return;
        }
        queued_ = true;
        tables_before_ = session_.tables();
        notice_(fmt::format("Looking for an opponent near your rating, {}...",
                            answer["rating"].integer()));
      });
}

/// A lost connection loses its place in the queue, unless it was matched just before.
void Journey::online() {
  if (!queued_ || over_) return;
  for (const std::string& table : session_.tables()) {
    if (std::ranges::count(tables_before_, table) == 0) destination_ = Destination::join(table);
  }
  set_out();
}

void Journey::receive(const JsonValue& message) {
  if (!over_ && message["type"].text() == "joined") end(message);
}

void Journey::end(const JsonValue& answer) {
  over_ = true;
  session_.forget(request_);
  ended_(answer);
}

}  // namespace dicehall::client
