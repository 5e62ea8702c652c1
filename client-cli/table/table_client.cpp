#include "client-cli/table/table_client.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace dicehall::client {

TableClient::TableClient(Session& session, const message::Joined& joined, Audience& audience,
                         Mishaps mishaps)
    : session_(session),
      audience_(audience),
      mishaps_(std::move(mishaps)),
      view_(session.catalog(), joined, session.player()),
      channel_(session, view_.table, audience.channel_handlers()),
      dice_(view_),
      offer_(session, view_.table, audience),
      chat_(session, view_.table, audience,
            {[this] { return seated(); }, std::bind_front(&TableClient::speaker_of, this)}) {
  channel_.on<Update>([this](const auto& update) { take_update(update); });
  channel_.on<message::Cup>([this](const auto& cup) {
    if (cup.seq <= view_.seq) take_cup(cup.dice);
  });
  channel_.on<message::Presence>([this](const auto& presence) { note_presence(presence); });
  channel_.on<message::Ratings>([this](const auto& rated) { take_ratings(rated.ratings); });
  channel_.on<message::RunningScore>([this](const auto& score) { view_.evening = score.evening; });
  channel_.on_online([this] {
    past_.reset();
    if (!leaving_) rejoin(false);
  });
}

void TableClient::begin() {
  if (view_.rematch) offer_.watch(*view_.rematch);
  chat_.catch_up(view_);
  // The chat comes only with the `recent` updates.
  if (view_.chat && view_.seq != 0) {
    past_.emplace();
  } else {
    chat_.release();
  }
}

void TableClient::finish_recalling() {
  for (const auto& update : *past_) view_.note_throw(update);
  for (const Remark& told : retell(*past_, view_.narrator)) audience_.tell(told);
  past_.reset();
  chat_.release();
}

void TableClient::rejoin(bool afresh) {
  const auto answered = [this, afresh](const message::Joined& joined) {
    if (afresh || joined.dice_series != view_.dice_series) {
      audience_.tell({Remark::Kind::alarm,
                      "The server has new dice and may have gone back in this game, as after a "
                      "restore or time off."});
      view_ = TableView(session_.catalog(), joined, session_.player());
      dice_ = DiceCheck(view_);
    }
    present_ = joined;
    chat_.catch_up(joined);
    finish_catching_up();
    note_presence({joined.table, joined.away, joined.absent, joined.host});
    if (joined.rematch) offer_.watch(*joined.rematch);
  };
  const auto refused = [this](const message::Error& error) {
    error.code == ErrorCode::bad_since ? rejoin(true) : mishaps_.lost(error);
  };
  // Either brings the latest chat.
  const auto backlog =
      afresh ? request::Backlog{.recent = 1} : request::Backlog{.since = view_.seq};
  channel_.forget(rejoin_request_);
  rejoin_request_ = view_.seat ? channel_.ask<message::Joined>(
                                     request::Join{{view_.table}, backlog}, answered, refused)
                               : channel_.ask<message::Joined>(
                                     request::Watch{{view_.table}, backlog}, answered, refused);
}

/// The updates of a catch-up are old, and so are their clocks.
void TableClient::finish_catching_up() {
  if (!present_ || view_.seq < present_->seq) return;
  const message::Joined present = *std::exchange(present_, {});
  if (view_.seq == present.seq) view_.set_position(present);
  if (view_.seq == present.seq && present.cup) take_cup(*present.cup);
  chat_.release();
  take_ratings(present.ratings);
}

void TableClient::take_cup(const message::Faces& dice) {
  if (!view_.shaken || !view_.seat) return;
  view_.cup = dice;
  dice_.shown(*view_.seat, dice);
}

void TableClient::take_update(const Update& update) {
  // The step decides, not the id: the player's other connection may have sent the same action.
  const auto& cause = update.cause;
  if (cause && cause->seat == view_.seat && cause->step == action_.step && !cause->timeout)
    channel_.forget(action_.id);
  if (past_ && update.seq <= view_.seq) {
    past_->push_back(update);
    if (update.seq == view_.seq) finish_recalling();
  } else if (update.seq == view_.seq + 1) {
    apply(update);
    finish_catching_up();
  } else if (update.seq > view_.seq && channel_.is_settled()) {
    rejoin(false);
  }
}

void TableClient::apply(const Update& update) {
  const Verdict verdict = dice_.check(update, view_);
  if (past_) finish_recalling();
  if (const Remark late = Remark::of_timeout(update, view_.narrator); !late.text.empty()) {
    audience_.tell(late);
    if (update.cause->seat == view_.seat) ++timeouts_;
  }
  view_.set_position(update);
  audience_.hear(update);
  for (const JsonValue& happened : update.events) {
    Remark told = Remark::of_event(happened, view_.follow(happened), view_.narrator);
    if (Remark::has_mark(happened)) told.mark = verdict.mark;
    if (!told.text.empty()) audience_.tell(told);
  }
  if (verdict.mark != Verdict::Mark::failed) return;
  ++failed_proofs_;
  audience_.tell({Remark::Kind::alarm,
                  fmt::format("PROOF FAILED at update {}: {}. Do not trust this server's dice.",
                              update.seq, verdict.problem)});
}

void TableClient::note_presence(const message::Presence& presence) {
  const auto before = std::exchange(view_.away, presence.away);
  view_.absent = presence.absent;
  view_.host = presence.host;
  for (const Seat seat : view_.all_seats()) {
    if (view_.is_away(seat) == (std::ranges::count(before, seat) != 0)) continue;
    audience_.tell({.text = view_.name(seat) + (view_.is_away(seat) ? " is away." : " is back.")});
  }
}

/// The ratings follow the last update, unless the connection or the server's store fails just then.
void TableClient::after_ratings(std::function<void()> task) {
  constexpr std::chrono::seconds patience{5};
  // Whoever forfeits is not sent the last update.
  const bool is_decided = view_.outcome ? view_.outcome->is_decided() : leaving_ && view_.seat;
  if (!view_.rated || !is_decided || view_.ratings) {
    task();
    return;
  }
  after_ratings_ = std::move(task);
  channel_.after(patience, [this] {
    if (after_ratings_) std::exchange(after_ratings_, {})();
  });
}

void TableClient::take_ratings(const std::optional<BySeat<message::RatingChange>>& ratings) {
  if (!ratings) return;
  view_.ratings = ratings;
  if (after_ratings_) std::exchange(after_ratings_, {})();
}

/// By the player, since an old line's seat may have changed hands.
std::string TableClient::speaker_of(const message::Chat& line, bool is_live) const {
  if (const auto seat = view_.seat_of(line.player))
    return without_brackets(view_.name(*seat)) + (is_live ? "" : ", earlier");
  std::vector<Bystander> onlookers = chat_.speakers();
  std::erase_if(onlookers,
                [&](const Bystander& one) { return view_.seat_of(one.player).has_value(); });
  return speaker_label({line.player, line.name}, onlookers) +
         (line.seat ? ", no longer playing" : ", watching");
}

std::vector<Bystander> TableClient::seated() const {
  std::vector<Bystander> all;
  for (const Seat seat : view_.all_seats()) {
    const auto& occupant = view_.seats[seat.index];
    if (occupant && !occupant->is_house()) all.push_back({occupant->player, view_.name(seat)});
  }
  return all;
}

void TableClient::act(const Action& action) {
  const message::Turn* turn = view_.my_turn();
  if (turn == nullptr) {
    // Sent without a step, it could be applied at some later moment that the user did not mean.
    audience_.tell({Remark::Kind::refusal, !view_.seat    ? "You are only watching."
                                           : view_.paused ? "The game is paused."
                                                          : "It is not your turn."});
    return;
  }
  last_refusal_.reset();
  dice_.send(turn->seat, action.name, [&](const std::optional<std::string>& share) {
    request::Act act{{view_.table}, action, turn->step};
    if (share) act.entropy = Entropy{*share};
    if (share) act.seal = Seal{*share};
    const auto refused = [this](const message::Error& error) {
      last_refusal_ = error.code;
      mishaps_.action_refused(error);
      audience_.tell(
          error.code == ErrorCode::stale_step
              ? Remark{Remark::Kind::refusal, "Too late: that step had been played already."}
              : Remark::of_refusal(error));
    };
    action_ = {channel_.ask<JsonValue>(act, unheeded, refused), turn->step};
    return action_.id;
  });
}

void TableClient::start(const std::vector<std::string>& bots) {
  // The answer skips the update that starts the game, so the catch-up fetches it.
  channel_.ask<JsonValue>(request::Start{{view_.table}, bots},
                          [this](const auto& /*joined*/) { rejoin(false); });
}

void TableClient::leave(const std::function<void()>& left) {
  leaving_ = true;
  dice_.give_up_seat();
  const auto gone = [left](const auto& /*answer*/) { left(); };
  channel_.ask<JsonValue>(request::Leave{{view_.table}}, gone, gone);
}

void TableClient::fetch_verdict(std::function<void(const std::string&)> fetched) {
  const std::function take = [this, fetched = std::move(fetched)](const std::string& text,
                                                                  int failed_in_log) {
    failed_proofs_ = std::max(failed_proofs_, failed_in_log);
    fetched(text);
  };
  dice_.has_missed_rolls() ? dice_.check_log(session_, channel_.guard(take))
                           : take(dice_.verdict_text(), 0);
}

}  // namespace dicehall::client
