#include "client-cli/bot/seeker.hpp"

#include <iostream>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"
#include "protocol/requests.hpp"

namespace dicehall::client {

void Seeker::online() {
  check_plan();
  // A lost connection loses its place in the queue.
  if (queue_request_) session_.forget(*std::exchange(queue_request_, {}));
  for (const std::string& table : session_.tables()) join(table);
  for (const std::string& table : session_.invitations()) consider_invitation(table);
  reconsider();
}

void Seeker::receive(const JsonValue& message) {
  const std::string& type = message["type"].text();
  if (type == "invited") consider_invitation(message["table"].text());
  if (type == "unqueued")
    throw std::runtime_error("this bot has queued somewhere else, which took this one's place");
  if (type != "joined") return;
  if (queue_request_) session_.forget(*std::exchange(queue_request_, {}));
  handlers_.seated(message);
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
    session_.request("unqueue", no_fields, [](const JsonValue& /*answer*/) {});
  } else if (!queue_request_ && room() > 0 && joining_.empty() && handlers_.is_idle()) {
    queue();
  }
}

void Seeker::queue() {
  const auto fields = [&](JsonWriter& json) {
    json.field("game", game().name);
    if (plan_.house == BotPlan::no_house) return;
    json.field("house", plan_.house.empty() ? game().strategies.front().strategy : plan_.house);
    json.field("house_after_seconds", plan_.house_seconds);
  };
  queue_request_ = session_.request("queue", fields, [this](const JsonValue& answer) {
    if (!is_error(answer)) return;
    if (answer["code"].text() != "too_many_tables") throw_if_error(answer);
    std::cerr << "Cannot queue yet: " + error_text(answer) + "\n";
    queue_request_.reset();
    session_.loop().after(std::chrono::seconds(10), [this] { reconsider(); });
  });
}

/// A welcome does not say what an invitation is to, so the table is asked.
void Seeker::consider_invitation(const std::string& table) {
  // A tournament repeats its invitations, and a passive watch would undo a join.
  if (handlers_.has_table(table) || joining_.contains(table)) return;
  if (plan_.game.empty()) {
    if (room() > 0) join(table);
    return;
  }
  const auto seen = [this, table](const JsonValue& joined) {
    if (is_error(joined) || handlers_.has_table(table)) return;
    if (joined["game"].text() == plan_.game) {
      if (room() > 0) join(table);
      return;
    }
    std::cerr << printable(table + ": declined an invitation to " + joined["game"].text()) + "\n";
    ask_about(table, "leave", [](const JsonValue& /*answer*/) {});
  };
  ask_about(table, "watch", seen, [](JsonWriter& json) { json.field("passive", true); });
}

void Seeker::join(const std::string& table) {
  if (handlers_.has_table(table) || !joining_.insert(table).second) return;
  ask_about(table, "join", [this, table](const JsonValue& answer) {
    joining_.erase(table);
    if (is_error(answer)) {
      std::cerr << printable(table) + ": cannot join: " + error_text(answer) + "\n";
    } else {
      handlers_.seated(answer);
    }
    reconsider();
  });
}

void Seeker::ask_about(const std::string& table, std::string_view type, Session::Answered answered,
                       const Session::Fields& more) {
  session_.request(
      type, [&](JsonWriter& json) { more(json.field("table", table)); }, std::move(answered));
}

}  // namespace dicehall::client
