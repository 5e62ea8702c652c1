#pragma once

#include <set>

#include "client-cli/bot/bot_plan.hpp"
#include "client-cli/session/channel.hpp"

namespace dicehall::client {

/// Finds a bot its tables: its unfinished ones, invitations and the queue.
class Seeker {
 public:
  struct Handlers {
    std::function<bool(TableId table)> has_table;
    /// How many more tables the bot would take.
    std::function<std::int64_t()> room;
    /// Whether none of its games is under way.
    std::function<bool()> is_idle;
    std::function<void(const message::Joined& joined)> seated;
  };

  /// If the plan cannot be followed, that is thrown out of the loop.
  Seeker(Session& session, const BotPlan& plan, Handlers handlers);
  /// Enters or leaves the queue, as the bot's tables now call for.
  void reconsider();

 private:
  void online();
  void check_plan() const;
  const GameDescription& game() const;
  void queue();
  void consider_invitation(TableId table);
  void join(TableId table);
  std::int64_t room() const { return handlers_.room() - std::ssize(joining_); }

  Session& session_;
  Channel channel_;
  const BotPlan& plan_;
  Handlers handlers_;
  std::set<TableId> joining_;
  std::optional<std::int64_t> queue_request_;  ///< From asking until the match.
};

}  // namespace dicehall::client
