#include "client-cli/bot/seeker.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"
#include "protocol/requests.hpp"

namespace dicehall::client {

Seeker::Seeker(Session& session, const BotPlan& plan, Handlers handlers)
    : session_(session), channel_(session), plan_(plan), handlers_(std::move(handlers)) {
  channel_.on_online([this] { online(); });
  channel_.on<message::Invited>(
      [this](const auto& invited) { consider_invitation(invited.table); });
  channel_.on<message::Unqueued>([](const auto& /*unqueued*/) {
    throw std::runtime_error("this bot has queued somewhere else, which took this one's place");
  });
  channel_.on<message::Joined>([this](const message::Joined& joined) {
    if (queue_request_) session_.forget(*std::exchange(queue_request_, {}));
    handlers_.seated(joined);
  });
}

void Seeker::online() {
  check_plan();
  // A lost connection loses its place in the queue.
  if (queue_request_) session_.forget(*std::exchange(queue_request_, {}));
  for (const TableId table : session_.own_tables().tables) join(table);
  for (const TableId table : session_.own_tables().invitations) consider_invitation(table);
  reconsider();
}

const GameDescription& Seeker::game() const {
  return game_named(session_.catalog(), plan_.game.empty() ? default_game : plan_.game);
}

void Seeker::check_plan() const {
  if (!plan_.game.empty()) game_named(session_.catalog(), plan_.game);
  if (!plan_.queues()) return;
  const GameDescription& wanted = game();
  if (!wanted.rated) {
    throw BadInput(wanted.title +
                   " has no ratings, and so no queue. With --wait, the bot plays at its own tables "
                   "and where it is invited");
  }
  if (plan_.house.empty() || plan_.house == BotPlan::no_house ||
      wanted.strategy(plan_.house) != nullptr) {
    return;
  }
  std::vector<std::string> names;
  std::ranges::transform(wanted.strategies, std::back_inserter(names),
                         &GameDescription::Strategy::strategy);
  throw BadInput(fmt::format("--house: {} has no strategy {}; it has: {}", wanted.title,
                             in_quotes(plan_.house), fmt::join(names, ", ")));
}

void Seeker::reconsider() {
  if (!plan_.queues() || !session_.is_online()) return;
  if (queue_request_ && room() <= 0) {
    session_.forget(*std::exchange(queue_request_, {}));
    session_.post(request::Unqueue{});
  } else if (!queue_request_ && room() > 0 && joining_.empty() && handlers_.is_idle()) {
    queue();
  }
}

void Seeker::queue() {
  request::Queue queue{.game = game().name, .house_after_seconds = plan_.house_seconds};
  if (plan_.house != BotPlan::no_house)
    queue.house = plan_.house.empty() ? game().strategies.front().strategy : plan_.house;
  queue_request_ = channel_.ask<JsonValue>(queue, unheeded, [this](const message::Error& error) {
    if (error.code != ErrorCode::too_many_tables) throw_refusal(error);
    std::cerr << "Cannot queue yet: " + error_text(error) + "\n";
    queue_request_.reset();
    session_.loop().after(std::chrono::seconds(10), [this] { reconsider(); });
  });
}

/// A welcome does not say what an invitation is to, so the table is asked.
void Seeker::consider_invitation(TableId table) {
  // A tournament repeats its invitations, and a passive watch would undo a join.
  if (handlers_.has_table(table) || joining_.contains(table)) return;
  if (plan_.game.empty()) {
    if (room() > 0) join(table);
    return;
  }
  const auto seen = [this, table](const message::Joined& joined) {
    if (handlers_.has_table(table)) return;
    if (joined.game == plan_.game) {
      if (room() > 0) join(table);
      return;
    }
    std::cerr << table.to_string() + ": declined an invitation to " + joined.game + "\n";
    session_.post(request::Leave{{table}});
  };
  channel_.ask<message::Joined>(request::Watch{{table}, {}, /*passive=*/true}, seen, unheeded);
}

void Seeker::join(TableId table) {
  if (handlers_.has_table(table) || !joining_.insert(table).second) return;
  channel_.ask<message::Joined>(
      request::Join{{table}},
      [this, table](const message::Joined& joined) {
        joining_.erase(table);
        handlers_.seated(joined);
        reconsider();
      },
      [this, table](const message::Error& error) {
        joining_.erase(table);
        std::cerr << table.to_string() + ": cannot join: " + error_text(error) + "\n";
        reconsider();
      });
}

}  // namespace dicehall::client
