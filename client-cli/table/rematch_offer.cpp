#include "client-cli/table/rematch_offer.hpp"

#include <algorithm>
#include <utility>

namespace dicehall::client {

RematchOffer::RematchOffer(Session& session, TableId finished_table, Audience& audience)
    : session_(session),
      audience_(audience),
      finished_(finished_table),
      channel_(session, finished_table) {
  channel_.on<message::Rematch>([this](const auto& rematch) { watch(rematch.next); });
}

void RematchOffer::watch(TableId id) {
  table_.emplace(session_, id, [this] { reconsider(); });
  later_.emplace(session_, id);
  later_->on<message::Rematch>([this](const auto& rematch) { go_on_to(rematch.next); });
  table_->watch();
}

/// Later, since it destroys whatever has called for it.
void RematchOffer::go_on_to(TableId id) {
  channel_.after({}, [this, id] { watch(id); });
}

/// That is its latest table, unless that is a mere offer, or has come to nothing.
std::optional<TableId> RematchOffer::present_table() const {
  if (!table_ || !table_->view() || table_->view()->rematch) return {};
  const TableView& latest = *table_->view();
  const bool counts = !latest.is_offer() && !(latest.outcome && latest.outcome->unplayed);
  const auto present = counts ? latest.table : latest.rematch_of;
  return present != finished_ ? present : std::nullopt;
}

void RematchOffer::reconsider() {
  const auto& view = table_->view();
  if (view && view->rematch) return go_on_to(*view->rematch);
  std::string now;
  if (view && view->is_offer()) {
    const auto& players = view->seats;
    const auto asker = std::ranges::find_if(
        players, [](const auto& occupant) { return occupant && !occupant->is_house(); });
    const Seat seat{static_cast<std::size_t>(asker - players.begin())};
    if (asker != players.end()) {
      now = (view->seat ? "You have asked" : view->name(seat) + " asks") +
            " for a rematch, which is unrated.";
    }
  }
  if (std::exchange(text_, now) != now) {
    const bool is_off = !view || view->is_over();
    audience_.tell({.text = !now.empty() ? now
                            : is_off     ? "The rematch is called off."
                                         : "The rematch has begun."});
  }
  audience_.changed();
}

}  // namespace dicehall::client
