#include "client-cli/table/my_games.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/text.hpp"

namespace dicehall::client {

MyGames::MyGames(Session& session, Handlers handlers)
    : session_(session), handlers_(std::move(handlers)) {}

void MyGames::online() {
  for (auto& [id, known] : entries_) known.table.lapse();
  take_lists(session_.tables(), session_.invitations());
  is_listed_ = false;
  session_.forget(request_);
  request_ = session_.request("mine", no_fields, [this](const JsonValue& answer) {
    is_listed_ = true;
    if (!is_error(answer)) take_lists(answer["tables"].texts(), answer["invitations"].texts());
    handlers_.changed();
  });
}

void MyGames::take_lists(const std::vector<std::string>& seats,
                         const std::vector<std::string>& invitations) {
  for (auto& [id, known] : entries_) known.claim = Claim::none;
  for (const std::string& id : invitations) entry(printable(id)).claim = Claim::invitation;
  for (const std::string& id : seats) entry(printable(id)).claim = Claim::seat;
}

MyGames::Entry& MyGames::entry(const std::string& id) {
  return entries_.try_emplace(id, session_, id, [this, id] { reconsider(entries_.at(id)); })
      .first->second;
}

void MyGames::receive(const JsonValue& message) {
  constexpr std::size_t max_entries = 1000;
  const std::string& type = message["type"].text();
  if (type == "new_table" || type == "invited")
    std::erase_if(entries_, [](const auto& known) { return known.second.claim == Claim::none; });
  if ((type == "new_table" || type == "invited") && entries_.size() < max_entries) {
    Entry& added = entry(printable(message["table"].text()));
    added.table.lapse();
    if (added.claim != Claim::seat)
      added.claim = type == "invited" ? Claim::invitation : Claim::untold;
    if (type == "invited" && !std::exchange(added.was_invited, true)) handlers_.invited(message);
    handlers_.changed();
  } else if (type == "update") {
    const auto known = entries_.find(message["table"].text());
    if (known != entries_.end() && known->second.table.is_answered())
      known->second.table.receive(message);
  }
}

void MyGames::reconsider(Entry& changed) const {
  if (const auto& view = changed.table.view(); view && changed.claim != Claim::none) {
    const bool is_invited = !view->seat && view->is_open() && view->joined.find("reserved");
    changed.claim = is_invited                       ? Claim::invitation
                    : view->seat && !view->is_over() ? Claim::seat
                                                     : Claim::none;
    const bool is_my_turn = view->my_turn() != nullptr;
    if (!std::exchange(changed.was_my_turn, is_my_turn) && is_my_turn) handlers_.my_turn(*view);
    if (changed.claim == Claim::none) handlers_.gone(*view);
  }
  handlers_.changed();
}

void MyGames::follow(const std::string& present) {
  present_ = present;
  for (auto& [id, known] : entries_) {
    if (id == present_) {
      known.table.lapse();
    } else if (is_listed_ && known.claim != Claim::none && !known.table.is_watched()) {
      known.table.watch();
    }
  }
}

void MyGames::walked_from(const std::string& id, bool keeps_a_seat) {
  present_.clear();
  const bool was_listed = entries_.contains(id) && entries_.at(id).claim == Claim::invitation;
  entries_.erase(id);
  if (keeps_a_seat) {
    entry(id).claim = Claim::seat;
    entry(id).was_my_turn = true;  // The user has just seen whose turn it is.
  } else if (was_listed) {
    entry(id).claim = Claim::untold;
  }
}

void MyGames::decline(const std::string& id) {
  entries_.erase(id);
  session_.request(
      "leave", [&](JsonWriter& json) { json.field("table", id); },
      [](const JsonValue& /*answer*/) {});
}

bool MyGames::is_known() const {
  const auto is_told = [](const auto& known) {
    return known.second.claim == Claim::none || known.second.table.is_answered();
  };
  return is_listed_ && std::ranges::all_of(entries_, is_told);
}

std::vector<MyGames::Game> MyGames::games() const {
  std::vector<Game> all;
  for (const auto& [id, known] : entries_) {
    if (id == present_ || known.claim == Claim::none || known.claim == Claim::untold) continue;
    const auto& view = known.table.view();
    all.push_back({id, known.claim == Claim::invitation, view ? &*view : nullptr});
  }
  std::ranges::stable_partition(all, &Game::waits_for_me);
  return all;
}

std::string MyGames::queue_warning() const {
  for (const Game& game : games()) {
    if (game.view != nullptr && game.view->rated)
      return fmt::format("You are already in a rated game, at {}.", game.id);
  }
  return "";
}

std::string match_text(const TableView& view) {
  std::vector<std::string> others;
  for (const Seat seat : first_seats(view.occupied.size())) {
    const bool is_another = view.fixture ? view.fixture->players.at(seat.index) != view.player
                                         : view.occupied[seat.index] && seat != view.seat;
    if (is_another) others.push_back(view.name(seat));
  }
  return fmt::format("{}{}{}{}{}{}", view.rated ? "Rated " : "", view.game.title,
                     view.joined.find("rematch_of") ? " rematch (unrated)" : "",
                     others.empty() ? "" : " against ", fmt::join(others, ", "),
                     view.fixture ? ", " + view.fixture->text() : "");
}

std::string standing_text(const TableView& view) {
  if (!view.seat) return view.come_by ? time_left_text(*view.come_by) + " left" : "invitation";
  if (view.is_open()) return "not begun";
  return view.my_turn() != nullptr ? "your turn" : "their turn";
}

}  // namespace dicehall::client
