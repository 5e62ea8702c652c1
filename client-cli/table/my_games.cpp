#include "client-cli/table/my_games.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace dicehall::client {

MyGames::MyGames(Session& session, Handlers handlers)
    : session_(session),
      handlers_(std::move(handlers)),
      channel_(session, {}, {.refused = unheeded, .changed = handlers_.changed}) {
  channel_.on<message::NewTable>([this](const auto& news) { add(news.table, Claim::untold); });
  channel_.on<message::Invited>([this](const auto& invited) {
    Entry* added = add(invited.table, Claim::invitation);
    if (added != nullptr && !std::exchange(added->was_invited, true)) handlers_.invited(invited);
  });
}

void MyGames::refresh() {
  for (auto& [id, known] : entries_) known.table.lapse();
  take_lists(session_.own_tables());
  channel_.forget(request_);
  request_ =
      channel_.ask<message::Mine>(request::Mine{}, [this](const auto& mine) { take_lists(mine); });
}

void MyGames::take_lists(const message::OwnTables& own) {
  for (auto& [id, known] : entries_) known.claim = Claim::none;
  for (const TableId id : own.invitations) entry(id).claim = Claim::invitation;
  for (const TableId id : own.tables) entry(id).claim = Claim::seat;
}

MyGames::Entry& MyGames::entry(TableId id) {
  return entries_.try_emplace(id, session_, id, [this, id] { reconsider(entries_.at(id)); })
      .first->second;
}

/// Null if there are too many.
MyGames::Entry* MyGames::add(TableId id, Claim claim) {
  constexpr std::size_t max_entries = 1000;
  std::erase_if(entries_, [](const auto& known) { return known.second.claim == Claim::none; });
  if (entries_.size() >= max_entries) return nullptr;
  Entry& added = entry(id);
  added.table.lapse();
  if (added.claim != Claim::seat) added.claim = claim;
  return &added;
}

void MyGames::reconsider(Entry& changed) const {
  if (const auto& view = changed.table.view();
      changed.table.is_answered() && view && changed.claim != Claim::none) {
    const bool is_invited =
        !view->seat && view->is_open() && std::ranges::count(view->reserved, view->viewer) != 0;
    changed.claim = is_invited                       ? Claim::invitation
                    : view->seat && !view->is_over() ? Claim::seat
                                                     : Claim::none;
    const bool is_my_turn = view->my_turn() != nullptr;
    if (!std::exchange(changed.was_my_turn, is_my_turn) && is_my_turn) handlers_.my_turn(*view);
    if (changed.claim == Claim::none) handlers_.gone(*view);
  }
  handlers_.changed();
}

void MyGames::follow(std::optional<TableId> present) {
  present_ = present;
  for (auto& [id, known] : entries_) {
    if (id == present_) {
      known.table.lapse();
    } else if (is_listed() && known.claim != Claim::none && !known.table.is_watched()) {
      known.table.watch();
    }
  }
}

void MyGames::walked_from(TableId id, bool keeps_a_seat) {
  present_.reset();
  const bool was_listed = entries_.contains(id) && entries_.at(id).claim == Claim::invitation;
  entries_.erase(id);
  if (keeps_a_seat) {
    entry(id).claim = Claim::seat;
    entry(id).was_my_turn = true;  // The user has just seen whose turn it is.
  } else if (was_listed) {
    entry(id).claim = Claim::untold;
  }
}

void MyGames::decline(TableId id) {
  entries_.erase(id);
  session_.post(request::Leave{{id}});
}

bool MyGames::is_known() const {
  const auto is_told = [](const auto& known) {
    return known.second.claim == Claim::none || known.second.table.is_answered();
  };
  return is_listed() && std::ranges::all_of(entries_, is_told);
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
      return fmt::format("You are already in a rated game, at {}.", game.view->id);
  }
  return "";
}

std::string match_text(const TableView& view) {
  std::vector<std::string> others;
  for (const Seat seat : view.all_seats()) {
    const bool is_another = view.fixture
                                ? view.fixture->players.at(seat.index).player != view.viewer
                                : view.seats[seat.index] && seat != view.seat;
    if (is_another) others.push_back(view.name(seat));
  }
  return fmt::format(
      "{}{}{}{}{}{}", view.rated ? "Rated " : "", view.description.title,
      view.rematch_of && !(view.evening && view.evening->picked) ? " rematch (unrated)" : "",
      others.empty() ? "" : " against ", fmt::join(others, ", "),
      view.fixture ? ", " + view.fixture_text() : "");
}

std::string invitation_text(const message::Invited& invited) {
  if (!invited.against) return invited.by + " invites you to a game";
  const auto come_by = time_to_come(invited);
  return fmt::format("{}: you play {}{}", invited.by, *invited.against,
                     come_by ? ". Come within " + time_left_text(*come_by) + " or lose" : "");
}

std::string standing_text(const TableView& view) {
  if (!view.seat)
    return view.come_by ? view.clock.left_until(*view.come_by) + " left" : "invitation";
  if (view.is_open()) return view.is_host() && view.free_seats() == 0 ? "to start" : "not begun";
  if (view.paused) return "paused";
  return view.my_turn() != nullptr ? "your turn" : "their turn";
}

}  // namespace dicehall::client
