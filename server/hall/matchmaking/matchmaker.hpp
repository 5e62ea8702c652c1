#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/games/game.hpp"
#include "server/hall/interface/ip_address.hpp"
#include "server/hall/interface/tab.hpp"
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
    Address address;
    std::optional<std::chrono::seconds> house_turn_time;
    std::optional<Tab> tab;  ///< Of its request, which pays for the table.
  };

  /// Two seekers, or one who is to play the house.
  using Match = std::vector<Seeker>;

  /// A player waits in one place only, so this replaces an earlier wait, and gives its connection.
  std::optional<ConnectionId> add(Seeker seeker);
  void remove(ConnectionId connection);
  std::size_t size() const { return seekers_.size(); }

  /// Removes and returns up to a hundred matches that can be made now, the nearest in rating first.
  std::vector<Match> take_matches(Time now);

 private:
  /// A seeker's place in the order of arrival.
  using Number = std::uint64_t;
  /// The game, whether the seeker is a bot, and whether it meets them: all that decides who may
  /// meet.
  using Kind = std::tuple<std::string_view, bool, bool>;

  struct Offer {
    double gap = 0;
    Number from = 0;
    Number to = 0;

    auto operator<=>(const Offer&) const = default;
  };

  /// To the nearest who would do, if that is near enough by now.
  std::optional<Offer> best_offer(Number from, Time now) const;
  Seeker take(Number number);

  std::map<Number, Seeker> seekers_;
  std::map<Kind, std::set<std::pair<double, Number>>> by_rating_;
  std::unordered_map<PlayerId, Number> by_player_;
  std::unordered_map<ConnectionId, Number> by_connection_;
  Number arrivals_ = 0;
};

}  // namespace dicehall
