#include "client-cli/table/table_client.hpp"

#include <algorithm>

#include "client-cli/table/preview.hpp"
#include "client-cli/table/review.hpp"
#include "common/containers/registered.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

std::string dice_series(const JsonValue& joined) {
  const auto series = joined.find("dice_series");
  return series ? series->text() : "";
}

}  // namespace

TableClient::TableClient(Session& session, const JsonValue& joined, Handlers handlers)
    : session_(session),
      handlers_(std::move(handlers)),
      view_(session.catalog(), joined, session.player()),
      dice_(view_),
      offer_(session,
             [this](const std::string& news) {
               if (!news.empty()) remark(Remark::Kind::notice, news);
               handlers_.changed();
             }),
      chat_(
          session, view_.id,
          {handlers_.remark, handlers_.changed, std::bind_front(&TableClient::speaker_of, this)}) {}

TableClient::~TableClient() {
  for (const std::int64_t id : requests_) session_.forget(id);
}

void TableClient::begin() {
  offer_.look_in(view_.joined);
  chat_.catch_up(view_.joined);
  // The chat comes only with the `recent` updates.
  if (view_.joined.find("chat") && view_.seq != 0) {
    past_.emplace();
  } else {
    chat_.release();
  }
}

void TableClient::finish_recalling() {
  for (const Remark& told : retell(*past_, view_.narrator)) {
    if (!told.dice.empty()) view_.last_roll = told.dice;
    handlers_.remark(told);
  }
  past_.reset();
  chat_.release();
}

void TableClient::online() {
  past_.reset();
  chat_.online();
  if (!leaving_) rejoin(false);
}

void TableClient::rejoin(bool afresh) {
  session_.forget(rejoin_request_);
  std::erase(requests_, rejoin_request_);
  rejoin_request_ = request(
      view_.seat ? "join" : "watch",
      [&](JsonWriter& json) {
        // Either brings the latest chat.
        afresh ? json.field("recent", 1) : json.field("since", view_.seq);
      },
      [this, afresh](const JsonValue& joined) {
        if (afresh || dice_series(joined) != dice_series(view_.joined)) {
          remark(Remark::Kind::alarm,
                 "The server has new dice and may have gone back in this game, as after a restore "
                 "or time off.");
          view_ = TableView(session_.catalog(), joined, session_.player());
          dice_ = DiceCheck(view_);
        }
        present_ = joined;
        chat_.catch_up(joined);
        finish_catching_up();
        note_presence(joined);
        offer_.look_in(joined);
      },
      [this](const JsonValue& error) {
        if (error["code"].text() == "bad_since") {
          rejoin(true);
        } else {
          handlers_.lost ? handlers_.lost(error) : throw_if_error(error);
        }
        return true;
      });
}

/// The updates of a catch-up are old, and so are their clocks.
void TableClient::finish_catching_up() {
  if (!present_ || view_.seq < (*present_)["seq"].integer()) return;
  if (view_.seq == (*present_)["seq"].integer()) view_.set_position(*present_);
  view_.set_ratings(*present_);
  present_.reset();
  chat_.release();
}

void TableClient::receive(const JsonValue& message) {
  offer_.receive(message, view_.id);
  const auto table = message.find("table");
  if (!table || table->text() != view_.id) return;
  const std::string& type = message["type"].text();
  if (type == "update") settle_action(message);
  if (type == "presence") {
    note_presence(message);
  } else if (type == "chat") {
    chat_.hear(message);
  } else if (type == "ratings") {
    view_.set_ratings(message);
  } else if (type == "update" && past_ && message["seq"].integer() <= view_.seq) {
    past_->push_back(message);
    if (message["seq"].integer() == view_.seq) finish_recalling();
  } else if (type == "update" && message["seq"].integer() == view_.seq + 1) {
    apply(message);
    finish_catching_up();
  } else if (type == "update" && message["seq"].integer() > view_.seq && requests_.empty()) {
    rejoin(false);
  }
  handlers_.changed();
}

/// The step decides, not the id: the player's other connection may have sent the same action.
void TableClient::settle_action(const JsonValue& update) {
  const auto cause = update.find("cause");
  if (cause && Seat::read((*cause)["seat"]) == view_.seat &&
      (*cause)["step"].integer() == action_.step && !cause->find("timeout")) {
    session_.forget(action_.id);
    std::erase(requests_, action_.id);
  }
}

void TableClient::apply(const JsonValue& update) {
  const auto [mark, remarks] = dice_.check(update, view_);
  if (past_) finish_recalling();
  if (const Remark late = Remark::of_timeout(update, view_.narrator); !late.text.empty())
    handlers_.remark(late);
  view_.set_position(update);
  for (const JsonValue& event : update["events"].items()) {
    Remark told = Remark::of_event(event, view_.follow(event), view_.narrator);
    if (!told.dice.empty()) told.mark = mark;
    if (!told.text.empty()) handlers_.remark(told);
  }
  for (const Remark& told : remarks) handlers_.remark(told);
  if (mark == Verdict::Mark::failed) ++failed_proofs_;
}

void TableClient::note_presence(const JsonValue& message) {
  const std::vector<Seat> before = view_.away;
  view_.set_away(message);
  for (const Seat seat : first_seats(view_.occupied.size())) {
    if (view_.is_away(seat) == (std::ranges::count(before, seat) != 0)) continue;
    remark(Remark::Kind::notice,
           view_.name(seat) + (view_.is_away(seat) ? " is away." : " is back."));
  }
}

bool TableClient::awaits_ratings() const {
  if (!view_.rated || !view_.ratings.empty()) return false;
  // Whoever forfeits is not sent the last update.
  return view_.outcome ? view_.outcome->is_decided() : leaving_ && view_.seat;
}

/// By the player, since an old line's seat may have changed hands.
std::string TableClient::speaker_of(const JsonValue& line, bool is_live) const {
  const std::string& player = line["player"].text();
  for (const Seat seat : first_seats(view_.occupied.size())) {
    if (view_.players.at(seat.index) == player)
      return without_brackets(view_.name(seat)) + (is_live ? "" : ", earlier");
  }
  std::vector<Bystander> onlookers = chat_.speakers().together_with({}, "");
  std::erase_if(onlookers, [&](const Bystander& one) {
    return std::ranges::count(view_.players, one.player) != 0;
  });
  return speaker_label({player, line["name"].text()}, onlookers) +
         (line.find("seat") ? ", no longer playing" : ", watching");
}

std::vector<Bystander> TableClient::others() const {
  std::vector<Bystander> seated;
  for (const Seat seat : first_seats(view_.occupied.size())) {
    const std::string& player = view_.players.at(seat.index);
    if (!player.empty()) seated.push_back({player, view_.name(seat)});
  }
  return chat_.speakers().together_with(seated, view_.player);
}

void TableClient::report(const Complaint& complaint) {
  request(
      "report", [&](JsonWriter& json) { complaint.write_fields(json); },
      [this, complaint](const JsonValue& /*answer*/) {
        remark(Remark::Kind::notice, complaint.receipt());
      },
      {}, Session::Patience::gives_up);
}

void TableClient::act(const Action& action) {
  const TableView::Turn* turn = view_.my_turn();
  if (turn == nullptr) {
    // Sent without a step, it could be applied at some later moment that the user did not mean.
    remark(Remark::Kind::refusal, view_.seat ? "It is not your turn." : "You are only watching.");
    return;
  }
  last_refusal_.clear();
  dice_.send(turn->seat, action.name, [&](const SealedShares::Stamp& stamp) {
    const auto fields = [&](JsonWriter& json) {
      action.write_fields(json);
      json.field("step", turn->step).field("entropy", stamp.entropy);
      json.optional_field("seal", stamp.seal);
    };
    const auto refused = [this](const JsonValue& error) {
      last_refusal_ = error["code"].text();
      if (handlers_.action_refused) handlers_.action_refused(error);
      if (last_refusal_ != "stale_step") return false;
      remark(Remark::Kind::refusal, "Too late: that step had been played already.");
      return true;
    };
    action_ = {request(
                   "act", fields, [](const JsonValue& /*answer*/) {}, refused),
               turn->step};
    return action_.id;
  });
}

void TableClient::start(const std::vector<std::string>& bots) {
  // The answer skips the update that starts the game, so the catch-up fetches it.
  request(
      "start", [&](JsonWriter& json) { json.field("bots", bots); },
      [this](const JsonValue& /*joined*/) { rejoin(false); });
}

void TableClient::leave(std::function<void()> left) {
  leaving_ = true;
  dice_.give_up_seat();
  request(
      "leave", no_fields, [left](const JsonValue& /*answer*/) { left(); },
      [left](const JsonValue& /*error*/) {
        left();
        return true;
      });
}

bool TableClient::has_preview() const {
  const auto* preview = Registered<Preview>::find(view_.game.name);
  return preview != nullptr && view_.my_turn() != nullptr && preview->suits(*view_.my_turn());
}

void TableClient::fetch_preview(std::function<void(const std::string&)> fetched) {
  request(
      "preview", no_fields,
      [this, seq = view_.seq, fetched = std::move(fetched)](const JsonValue& answer) {
        if (seq == view_.seq && has_preview())
          fetched(Registered<Preview>::find(view_.game.name)->to_text(answer, view_));
      },
      [](const JsonValue& /*error*/) { return true; }, Session::Patience::gives_up);
}

void TableClient::fetch_statistics(std::function<void(const std::string&)> fetched) {
  request("stats", no_fields, [this, fetched = std::move(fetched)](const JsonValue& answer) {
    fetched(table_statistics(answer["seats"], view_));
  });
}

void TableClient::fetch_analysis(std::function<void(const std::string&)> fetched) {
  request(
      "analysis", no_fields,
      [this, fetched](const JsonValue& answer) { fetched(analysis_text(answer, view_)); },
      [fetched](const JsonValue& error) {
        fetched("No analysis: " + error_text(error) + ".\n");
        return true;
      },
      Session::Patience::gives_up);
}

void TableClient::fetch_verdict(std::function<void(const std::string&)> fetched) {
  dice_.fetch_verdict(session_, [this, alive = std::weak_ptr(alive_), fetched = std::move(fetched)](
                                    const std::string& text, int failed_in_log) {
    if (alive.expired()) return;
    failed_proofs_ = std::max(failed_proofs_, failed_in_log);
    fetched(text);
  });
}

std::int64_t TableClient::request(std::string_view type, const Session::Fields& fields,
                                  Session::Answered answered,
                                  std::function<bool(const JsonValue&)> refused,
                                  Session::Patience patience) {
  return requests_.emplace_back(session_.request(
      type, [&](JsonWriter& json) { fields(json.field("table", view_.id)); },
      [this, answered = std::move(answered),
       refused = std::move(refused)](const JsonValue& answer) {
        std::erase(requests_, answer["re"].integer());
        if (!is_error(answer)) {
          answered(answer);
        } else if (!refused || !refused(answer)) {
          remark(Remark::Kind::refusal, "Refused: " + error_text(answer) + ".");
        }
        handlers_.changed();
      },
      patience));
}

}  // namespace dicehall::client
