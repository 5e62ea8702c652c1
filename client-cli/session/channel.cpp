#include "client-cli/session/channel.hpp"

#include <algorithm>

namespace dicehall::client {

Channel::Channel(Session& session, std::optional<TableId> table) : Channel(session, table, {}) {}

Channel::Channel(Session& session, std::optional<TableId> table, Handlers handlers)
    : session_(session),
      refused_(std::move(handlers.refused)),
      changed_(std::make_shared<std::function<void()>>(std::move(handlers.changed))),
      listener_(std::make_shared<Session::Listener>(Session::Listener{table})) {
  session.add_listener(listener_);
}

Channel::~Channel() {
  for (const std::int64_t request : requests_) session_.forget(request);
}

std::int64_t Channel::keep(std::int64_t request) {
  std::erase_if(requests_, [this](std::int64_t earlier) { return !awaits(earlier); });
  return requests_.emplace_back(request);
}

bool Channel::is_settled() const {
  return std::ranges::none_of(requests_, [this](std::int64_t request) { return awaits(request); });
}

void Channel::after(std::chrono::nanoseconds delay, std::function<void()> task) {
  session_.loop().after(delay, guard(std::move(task)));
}

}  // namespace dicehall::client
