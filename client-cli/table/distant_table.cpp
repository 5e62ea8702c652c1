#include "client-cli/table/distant_table.hpp"

#include <utility>

namespace dicehall::client {

DistantTable::DistantTable(Session& session, std::string id, std::function<void()> changed)
    : session_(session), id_(std::move(id)), changed_(std::move(changed)) {}

void DistantTable::watch() {
  lapse();
  request_ = session_.request(
      "watch", [&](JsonWriter& json) { json.field("table", id_).field("passive", true); },
      [this](const JsonValue& answer) {
        answered_ = true;
        view_.reset();
        if (!is_error(answer)) {
          view_.emplace(session_.catalog(), answer, session_.player());
          const auto occupants = answer["seats"].items(max_seats);
          for (const Seat seat : first_seats(occupants.size())) {
            const JsonValue& occupant = occupants[seat.index];
            if (!occupant.is_null() && occupant["player"].text() == session_.player())
              view_->seat = seat;
          }
        }
        changed_();
      });
}

void DistantTable::lapse() {
  session_.forget(std::exchange(request_, 0));
  answered_ = false;
}

void DistantTable::receive(const JsonValue& message) {
  if (!view_ || message["type"].text() != "update" || message["table"].text() != id_ ||
      message["seq"].integer() != view_->seq + 1) {
    return;
  }
  view_->set_position(message);
  for (const JsonValue& event : message["events"].items()) view_->follow(event);
  changed_();
}

}  // namespace dicehall::client
