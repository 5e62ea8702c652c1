#include "client-cli/table/distant_table.hpp"

#include <utility>

namespace dicehall::client {

DistantTable::DistantTable(Session& session, TableId id, std::function<void()> changed)
    : session_(session), id_(id), channel_(session, id, {.changed = std::move(changed)}) {
  channel_.on<message::Update>([this](const auto& update) { follow(update); });
}

void DistantTable::watch() {
  lapse();
  request_ = channel_.ask<message::Joined>(
      request::Watch{{id_}, {}, /*passive=*/true},
      [this](const message::Joined& joined) {
        view_.emplace(session_.catalog(), joined, session_.player());
        view_->seat = view_->seat_of(session_.player());
      },
      [this](const message::Error& /*error*/) { view_.reset(); });
}

void DistantTable::lapse() {
  channel_.forget(std::exchange(request_, 0));
}

void DistantTable::follow(const message::Update& update) {
  if (!is_answered() || !view_ || update.seq != view_->seq + 1) return;
  view_->set_position(update);
  for (const JsonValue& happened : update.events) view_->follow(happened);
}

}  // namespace dicehall::client
