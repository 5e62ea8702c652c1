#pragma once

#include <functional>
#include <string>

#include "client-cli/net/link.hpp"
#include "protocol/table_parts.hpp"

namespace dicehall::client {

/// Two players, and perhaps spectators, who play one game of SLOP after another.
class LoadTable {
 public:
  struct Handlers {
    /// One more of its connections has been welcomed.
    std::function<void()> welcomed;
    /// Both players have heard of the last action.
    std::function<void()> announced;
    /// It can take another action.
    std::function<void()> idle;
  };

  LoadTable(Loop& loop, std::vector<ServerAddress> servers, const std::string& hello,
            std::size_t spectators, Handlers handlers);

  /// Opens one more connection. False once all are open.
  bool connect_next();
  void act();

 private:
  static constexpr std::size_t players = 2;

  void receive(std::size_t index, std::string_view text);
  void receive_answer(std::size_t index, const JsonValue& message);
  void note_position(const JsonValue& update);
  void open_table();
  void send(std::size_t index, std::string text) const;

  Loop& loop_;
  const std::string& hello_;
  std::vector<ServerAddress> servers_;  ///< Its connections go to each in turn.
  std::size_t size_;
  Handlers handlers_;
  std::vector<std::weak_ptr<Link>> links_;  ///< The players first.
  std::size_t welcomed_ = 0;
  std::size_t joined_ = 0;

  TableId table_;
  bool over_ = false;
  std::size_t turn_ = 0;
  std::int64_t step_ = 0;
  std::string action_;
  std::size_t heard_ = 0;  ///< How many players have heard the latest update.
  bool acting_ = false;
};

}  // namespace dicehall::client
