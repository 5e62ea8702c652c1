#pragma once

#include <set>

#include "client-cli/bot/bot_plan.hpp"
#include "client-cli/session/session.hpp"

namespace dicehall::client {

/// Finds a bot its tables: its unfinished ones, invitations and the queue.
class Seeker {
 public:
  struct Handlers {
    std::function<bool(const std::string& table)> has_table;
    /// How many more tables the bot would take.
    std::function<std::int64_t()> room;
    /// Whether none of its games is under way.
    std::function<bool()> is_idle;
    std::function<void(const JsonValue& joined)> seated;
  };

  Seeker(Session& session, const BotPlan& plan, Handlers handlers)
      : session_(session), plan_(plan), handlers_(std::move(handlers)) {}

  /// The owner passes on what the Session tells it. Both throw if the plan cannot be followed.
  void online();
  void receive(const JsonValue& message);
  /// Enters or leaves the queue, as the bot's tables now call for.
  void reconsider();

 private:
  void check_plan() const;
  const GameDescription& game() const;
  void queue();
  void consider_invitation(const std::string& table);
  void join(const std::string& table);
  void ask_about(const std::string& table, std::string_view type, Session::Answered answered,
                 const Session::Fields& more = no_fields);
  std::int64_t room() const { return handlers_.room() - std::ssize(joining_); }

  Session& session_;
  const BotPlan& plan_;
  Handlers handlers_;
  std::set<std::string> joining_;
  std::optional<std::int64_t> queue_request_;  ///< From asking until the match.
};

}  // namespace dicehall::client
