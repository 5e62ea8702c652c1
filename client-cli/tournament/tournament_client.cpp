#include "client-cli/tournament/tournament_client.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "client-cli/tournament/tournament_text.hpp"

namespace dicehall::client {

TournamentClient::TournamentClient(Session& session, TableId code, Audience& audience)
    : session_(session),
      code_(code),
      audience_(audience),
      channel_(session, code_, {.changed = [this] { audience_.changed(); }}),
      orders_(session, code_, audience.channel_handlers()),
      invitations_(session, {}, audience.channel_handlers()),
      chat_(session, code_, audience,
            {[this] { return participants(); },
             [this](const message::Chat& line, bool /*is_live*/) { return speaker_of(line); }}) {
  channel_.on_online([this] { watch(); });
  channel_.on<message::Update>([this](const auto& update) { take_update(update); });
  invitations_.on<message::Invited>([this](const auto& invited) {
    if (invited.tournament == code_)
      note_call({invited.table, invited.against.value_or(""), time_to_come(invited)});
  });
  watch();
}

void TournamentClient::watch() {
  channel_.forget(watch_request_);
  const auto answered = [this](const message::Joined& joined) {
    heard_seq_ = joined.seq;
    closing_ = Closing(joined);
    chat_.catch_up(joined);
    refresh();
  };
  watch_request_ = channel_.ask<message::Joined>(request::Watch{{code_}, {.recent = 1}}, answered);
}

void TournamentClient::take_update(const message::Update& update) {
  if (update.seq <= heard_seq_) return;
  heard_seq_ = update.seq;
  closing_.follow(update);
  for (const JsonValue& happened : update.events) {
    if (const auto renamed = read_if<event::Renamed>(happened)) tell_renaming(*renamed);
  }
  update.status == Status::over ? refresh() : refresh_when_due();
}

/// A report grows with the entrants, and each of them asks for it.
void TournamentClient::refresh() {
  constexpr std::size_t entrants_a_second = 30;
  const std::size_t entrants = std::max(view_ ? view_->standings.size() : 0, entrants_a_second);
  next_refresh_ = std::chrono::steady_clock::now() +
                  std::chrono::milliseconds(1000 * entrants / entrants_a_second);
  channel_.forget(report_request_);
  report_request_ =
      channel_.ask<message::Tournament>(request::Tournament{{code_}, {}, keeps_cross_table_},
                                        [this](const message::Tournament& report) {
                                          take_report(report);
                                          chat_.release();
                                          refresh_when_due();
                                        });
}

void TournamentClient::refresh_when_due() {
  if (has_timer_ || channel_.awaits(report_request_) || !view_ || view_->seq >= heard_seq_) return;
  const auto wait = next_refresh_ - std::chrono::steady_clock::now();
  if (wait.count() <= 0) {
    refresh();
    return;
  }
  has_timer_ = true;
  channel_.after(wait, [this] {
    has_timer_ = false;
    refresh_when_due();
  });
}

void TournamentClient::take_report(const message::Tournament& report) {
  const auto before = std::exchange(view_, TournamentView(report, session_.player()));
  if (before) {
    for (const std::string& news : news_between(*before, *view_))
      audience_.tell({Remark::Kind::event, news});
  }
  for (const TournamentView::Game& game : view_->games) {
    if (!game.table) continue;
    if (game.status != MatchStatus::playing) {
      if (call_ && call_->table == game.table) attend(*game.table);
    } else if (view_->am_in() && !call_) {
      note_call({*game.table, view_->opponent_in(game, view_->viewer)});
    }
  }
}

void TournamentClient::note_call(Call call) {
  if (attended_.contains(call.table)) return;
  if (call_ && call_->table == call.table) call.since = call_->since;
  call_ = std::move(call);
}

void TournamentClient::attend(TableId table) {
  attended_.insert(table);
  if (call_ && call_->table == table) call_.reset();
}

TableRequest TournamentClient::way_to(TableId table) const {
  const bool is_own = std::ranges::count(view_->games, table, &TournamentView::Game::table) != 0;
  return is_own ? TableRequest::revisit(table) : TableRequest::watch(table.to_string());
}

/// Its answer is no report, and the next command may depend on one.
void TournamentClient::start() {
  orders_.ask<JsonValue>(request::Start{{code_}},
                         [this](const auto& /*joined*/) { order(request::Tournament{{code_}}); });
}

std::string TournamentClient::closing_text() const {
  return view_ && view_->is_open() ? closing_.text("if nothing happens") : "";
}

std::string TournamentClient::speaker_of(const message::Chat& line) const {
  std::vector<Bystander> people = participants();
  std::ranges::copy(chat_.speakers(), std::back_inserter(people));
  return speaker_label({line.player, line.name}, people);
}

void TournamentClient::tell_renaming(const event::Renamed& renamed) const {
  for (const Bystander& one : participants()) {
    if (one.player != renamed.player) continue;
    audience_.tell(
        {Remark::Kind::event, fmt::format("{} is now called {}.", one.name, renamed.name)});
    return;
  }
}

std::vector<Bystander> TournamentClient::participants() const {
  if (!view_) return {};
  std::vector<Bystander> all{{view_->organiser.player, view_->organiser.name}};
  for (const TournamentView::Entrant& entrant : view_->standings) {
    if (!entrant.is_house()) all.push_back({entrant.player, entrant.name});
  }
  return all;
}

void TournamentClient::keep_cross_table(bool is_wanted) {
  if (!std::exchange(keeps_cross_table_, is_wanted) && is_wanted) refresh();
}

void TournamentClient::fetch(const std::string& player, bool cross_table,
                             std::function<void(const TournamentView&)> fetched) {
  orders_.ask<message::Tournament>(
      request::Tournament{{code_}, player, cross_table},
      [this, fetched = std::move(fetched)](const message::Tournament& report) {
        fetched(TournamentView(report, session_.player()));
      });
}

}  // namespace dicehall::client
