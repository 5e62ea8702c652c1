#include "client-cli/table/rematch_offer.hpp"

#include <algorithm>
#include <utility>

namespace dicehall::client {

RematchOffer::RematchOffer(Session& session, std::function<void(const std::string&)> told)
    : session_(session), told_(std::move(told)) {}

void RematchOffer::look_in(const JsonValue& joined) {
  if (const auto next = joined.find("rematch")) watch(next->text());
}

void RematchOffer::receive(const JsonValue& message, const std::string& finished) {
  if (message["type"].text() == "rematch" && message["table"].text() == finished)
    watch(message["next"].text());
  if (table_) table_->receive(message);
}

void RematchOffer::watch(const std::string& id) {
  table_.emplace(session_, id, [this] { reconsider(); });
  table_->watch();
}

void RematchOffer::reconsider() {
  const auto& view = table_->view();
  std::string now;
  if (view && view->is_open()) {
    const auto players = view->joined["seats"].items(max_seats);
    const auto asker = std::ranges::find_if(players, [](const JsonValue& occupant) {
      return !occupant.is_null() && !occupant.find("strategy");
    });
    const Seat seat{static_cast<std::size_t>(asker - players.begin())};
    if (asker != players.end()) {
      now = (view->seat ? "You have asked" : view->name(seat) + " asks") +
            " for a rematch, which is unrated.";
    }
  }
  if (std::exchange(text_, now) == now) {
    told_("");
  } else if (now.empty()) {
    told_(!view || view->is_over() ? "The rematch is called off." : "The rematch has begun.");
  } else {
    told_(now);
  }
}

}  // namespace dicehall::client
