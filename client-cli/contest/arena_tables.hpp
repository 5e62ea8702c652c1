#pragma once

#include <map>

#include "client-cli/contest/arena_plan.hpp"
#include "client-cli/session/channel.hpp"
#include "protocol/seat.hpp"

namespace dicehall::client {

/// What the bot did in a game.
struct Conduct {
  enum class Result : std::uint8_t { won, drawn, lost, absent };

  Result result = Result::drawn;
  std::int64_t moves = 0;  ///< The clock's too.
  std::int64_t timeouts = 0;
  bool has_left = false;
};

/// Sets up games between a connected bot and the house, and watches how they come out.
class ArenaTables {
 public:
  ArenaTables(Session& session, const ArenaPlan& plan);

  /// `seat` is the bot's. Leaving loses.
  void play(Seat seat, const std::string& strategy, std::function<void(const Conduct&)> done);

 private:
  struct Game {
    Seat seat;
    std::function<void(const Conduct&)> done;
    bool started = false;
    std::int64_t seq = 0;
    Conduct bot;
  };

  void watch_again();
  void follow(const message::Update& update);
  void call_off(TableId table);
  void conclude(TableId table, std::optional<Seat> winner);

  const ArenaPlan& plan_;
  Channel channel_;
  std::map<TableId, Game> games_;
};

}  // namespace dicehall::client
