#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/games/game.hpp"
#include "server/hall/interface/transport.hpp"

namespace dicehall {

/// Who waits for an opponent, and who suits whom.
class Matchmaker {
 public:
  struct Seeker {
    ConnectionId connection{};
    Player player;
    const GameType* game = nullptr;
    double rating = 0;
    Time since;
    bool meets_bots = false;
    std::optional<std::string> house;  ///< The strategy to play if nobody comes by `house_at`.
    Time house_at;
  };

  /// Two seekers, or one who is to play the house.
  using Match = std::vector<Seeker>;

  /// A player waits in one place only, so this replaces an earlier wait.
  void add(Seeker seeker);
  void remove(ConnectionId connection);
  std::size_t size() const { return seekers_.size(); }

  /// Removes and returns all who can be matched now, the nearest in rating first.
  std::vector<Match> take_matches(Time now);

 private:
  std::optional<Match> take_nearest_pair(Time now);

  std::vector<Seeker> seekers_;
};

}  // namespace dicehall
