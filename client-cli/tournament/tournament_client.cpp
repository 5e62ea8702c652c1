#include "client-cli/tournament/tournament_client.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "client-cli/tournament/tournament_text.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {

TournamentClient::TournamentClient(Session& session, std::string code, Handlers handlers)
    : session_(session),
      code_(std::move(code)),
      handlers_(std::move(handlers)),
      chat_(session, code_,
            {handlers_.remark, handlers_.changed,
             [this](const JsonValue& line, bool /*is_live*/) { return speaker_of(line); }}) {
  online();
}

TournamentClient::~TournamentClient() {
  for (const std::int64_t id : requests_) session_.forget(id);
  session_.forget(watch_request_);
  session_.forget(report_request_);
}

void TournamentClient::online() {
  session_.forget(watch_request_);
  chat_.online();
  const auto fields = [&](JsonWriter& json) { json.field("table", code_).field("recent", 1); };
  watch_request_ = session_.request("watch", fields, [this](const JsonValue& joined) {
    throw_if_error(joined);
    heard_seq_ = joined["seq"].integer();
    closing_.follow(joined);
    chat_.catch_up(joined);
    refresh();
  });
}

void TournamentClient::receive(const JsonValue& message) {
  const std::string& type = message["type"].text();
  const auto about = message.find(type == "invited" ? "tournament" : "table");
  if (!about || about->text() != code_) return;
  if (type == "invited") {
    note_call({printable(message["table"].text()), printable(message["against"].text()),
               time_to_come(message)});
    handlers_.changed();
  } else if (type == "chat") {
    chat_.hear(message);
  } else if (type == "update" && message["seq"].integer() > heard_seq_) {
    heard_seq_ = message["seq"].integer();
    closing_.follow(message);
    for (const JsonValue& event : message["events"].items()) {
      if (event["type"].text() == "renamed") tell_renaming(event);
    }
    message["status"].text() == "over" ? refresh() : refresh_when_due();
  }
}

/// A report grows with the entrants, and each of them asks for it.
void TournamentClient::refresh() {
  constexpr std::size_t entrants_a_second = 30;
  const std::size_t entrants = std::max(view_ ? view_->standings.size() : 0, entrants_a_second);
  next_refresh_ = std::chrono::steady_clock::now() +
                  std::chrono::milliseconds(1000 * entrants / entrants_a_second);
  timer_.reset();
  session_.forget(report_request_);
  report_request_ = session_.request(
      "tournament",
      [&](JsonWriter& json) {
        json.field("table", code_).field("cross_table", keeps_cross_table_);
      },
      [this](const JsonValue& report) {
        throw_if_error(report);
        report_request_ = 0;
        take_report(report);
        chat_.release();
        refresh_when_due();
        handlers_.changed();
      });
}

void TournamentClient::refresh_when_due() {
  if (timer_ || report_request_ != 0 || !view_ || view_->count("seq") >= heard_seq_) return;
  timer_ = std::make_shared<bool>();
  session_.loop().after(next_refresh_ - std::chrono::steady_clock::now(),
                        [this, timer = std::weak_ptr(timer_)] {
                          if (!timer.expired()) refresh();
                        });
}

void TournamentClient::take_report(const JsonValue& report) {
  const auto before = std::exchange(view_, TournamentView(report, session_.player()));
  if (before) {
    for (const std::string& news : news_between(*before, *view_))
      handlers_.remark({Remark::Kind::event, news});
  }
  for (const TournamentView::Game& game : view_->games) {
    if (game.status != "playing") {
      if (call_ && call_->table == game.table) attend(game.table);
    } else if (view_->am_in() && !call_) {
      note_call({game.table, view_->name_of(game.opponent_of(view_->player))});
    }
  }
}

void TournamentClient::note_call(Call call) {
  if (attended_.contains(call.table)) return;
  if (call_ && call_->table == call.table) call.since = call_->since;
  call_ = std::move(call);
}

void TournamentClient::attend(const std::string& table) {
  attended_.insert(table);
  if (call_ && call_->table == table) call_.reset();
}

TableRequest TournamentClient::way_to(const std::string& table) const {
  const bool is_own = std::ranges::count(view_->games, table, &TournamentView::Game::table) != 0;
  return is_own ? TableRequest::revisit(table) : TableRequest::watch(table);
}

void TournamentClient::enter() {
  request("enter", no_fields, [this](const JsonValue& report) {
    const bool was_in = view_->am_in();
    take_report(report);
    handlers_.remark(
        {.text = was_in ? "You have entered already." : "You have entered " + view_->name + "."});
  });
}

void TournamentClient::withdraw() {
  request("withdraw", no_fields, [this](const JsonValue& report) {
    const bool was_in = view_->am_in();
    take_report(report);
    handlers_.remark({.text = was_in ? "You have withdrawn." : "You are not in the tournament."});
  });
}

void TournamentClient::start() {
  request("start", no_fields, [this](const JsonValue& /*joined*/) {
    // Unlike the others, this answer is no report, and the next command may depend on one.
    request("tournament", no_fields, [this](const JsonValue& report) { take_report(report); });
  });
}

void TournamentClient::remove(const TournamentView::Entrant& entrant) {
  request(
      "withdraw", [&](JsonWriter& json) { json.field("player", entrant.player); },
      [this, name = entrant.name](const JsonValue& report) {
        take_report(report);
        handlers_.remark({.text = "You have removed " + name + "."});
      });
}

void TournamentClient::call_off() {
  request("call_off", no_fields, [this](const JsonValue& report) { take_report(report); });
}

std::string TournamentClient::closing_text() const {
  return view_ && view_->is_open() ? closing_.text("if nothing happens") : "";
}

std::string TournamentClient::speaker_of(const JsonValue& line) const {
  std::vector<Bystander> people = participants();
  std::ranges::copy(chat_.speakers().together_with({}, ""), std::back_inserter(people));
  return speaker_label({line["player"].text(), line["name"].text()}, people);
}

void TournamentClient::tell_renaming(const JsonValue& event) const {
  for (const Bystander& one : participants()) {
    if (one.player != event["player"].text()) continue;
    handlers_.remark({Remark::Kind::event, fmt::format("The operator renames {} to {}.", one.name,
                                                       printable(event["name"].text()))});
    return;
  }
}

std::vector<Bystander> TournamentClient::participants() const {
  if (!view_) return {};
  const JsonValue organiser = view_->report["organiser"];
  std::vector<Bystander> all{{organiser["player"].text(), printable(organiser["name"].text())}};
  for (const TournamentView::Entrant& entrant : view_->standings) {
    if (!entrant.row.find("strategy"))
      all.push_back({entrant.player, printable(entrant.row["name"].text())});
  }
  return all;
}

std::vector<Bystander> TournamentClient::others() const {
  return chat_.speakers().together_with(participants(), session_.player());
}

void TournamentClient::report(const Complaint& complaint) {
  request(
      "report", [&](JsonWriter& json) { complaint.write_fields(json); },
      [this, complaint](const JsonValue& /*answer*/) {
        handlers_.remark({.text = complaint.receipt()});
      },
      Session::Patience::gives_up);
}

void TournamentClient::keep_cross_table(bool is_wanted) {
  if (!std::exchange(keeps_cross_table_, is_wanted) && is_wanted) refresh();
}

void TournamentClient::fetch(const std::string& player, bool cross_table,
                             std::function<void(const TournamentView&)> fetched) {
  request(
      "tournament",
      [&](JsonWriter& json) { json.field("games_of", player).field("cross_table", cross_table); },
      [this, fetched = std::move(fetched)](const JsonValue& report) {
        fetched(TournamentView(report, session_.player()));
      });
}

void TournamentClient::request(std::string_view type, const Session::Fields& fields,
                               Session::Answered answered, Session::Patience patience) {
  requests_.insert(session_.request(
      type, [&](JsonWriter& json) { fields(json.field("table", code_)); },
      [this, answered = std::move(answered)](const JsonValue& answer) {
        requests_.erase(answer["re"].integer());
        is_error(answer)
            ? handlers_.remark({Remark::Kind::refusal, "Refused: " + error_text(answer) + "."})
            : answered(answer);
        handlers_.changed();
      },
      patience));
}

}  // namespace dicehall::client
