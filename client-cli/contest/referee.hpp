#pragma once

#include <array>
#include <map>

#include "client-cli/session/session.hpp"
#include "protocol/requests.hpp"
#include "protocol/seat.hpp"

namespace dicehall::client {

/// Sets up two-seat games between others, watches them, and tells how they came out.
class Referee {
 public:
  struct Side {
    std::string id;  ///< A player's id, or a strategy of the house.
    bool is_house = false;
  };

  enum class Verdict : std::uint8_t { won, drawn, lost, absent };

  /// What one side did in a game.
  struct Conduct {
    Verdict verdict = Verdict::drawn;
    std::int64_t moves = 0;  ///< The clock's too.
    std::int64_t timeouts = 0;
    bool has_left = false;
  };
  using Result = std::array<Conduct, 2>;

  struct Terms {
    std::string game{default_game};
    std::chrono::seconds time_to_arrive{60};
    std::optional<std::int64_t> turn_seconds;
  };

  Referee(Loop& loop, const Account& account, const Terms& terms,
          std::function<void(const JsonValue&)> other_message);

  /// Calls `begin` once the server has described the game, unless that suits no contest.
  void when_ready(std::function<void(const GameDescription&)> begin);
  Session& session() { return session_; }
  /// Leaving loses, and so does not coming in time.
  void play(const std::array<Side, 2>& sides, std::function<void(const Result&)> done);
  /// Watches a table that is no game of the contest, across lost connections too.
  void also_watch(const std::string& table) { also_watched_ = table; }

 private:
  struct Game {
    std::array<bool, 2> present{};
    bool started = false;
    std::int64_t seq = 0;
    Result result{};
    std::function<void(const Result&)> done;
  };

  void watch_again();
  void follow(const JsonValue& update);
  void call_off(const std::string& table);
  void conclude(const std::string& table, std::optional<Seat> winner);

  Loop& loop_;
  const Terms& terms_;
  Session session_;
  std::map<std::string, Game> games_;
  std::optional<std::string> also_watched_;
};

}  // namespace dicehall::client
