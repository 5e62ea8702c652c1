#pragma once

#include <functional>
#include <unordered_map>

#include "server/hall/ip_address.hpp"
#include "server/hall/matchmaker.hpp"
#include "server/hall/rate_limit.hpp"
#include "server/hall/rooms.hpp"

namespace dicehall {

/// The hall's side of one connection.
struct Session {
  struct CatchUp {
    TableId table;
    Seq sent = 0;
    bool finished = false;
  };

  ConnectionId id{};
  Address address;
  bool is_operator = false;
  std::optional<Player> player;
  std::vector<TableId> tables;  ///< Those that it hears.
  Allowance requests;
  std::optional<CatchUp> catch_up;
  /// Set while its next request must wait, so that its requests take effect in order. The number
  /// tells one pause from the next.
  std::optional<std::uint64_t> pause;
};

/// Everything that requests work on.
struct Context {
  Context(const HallSettings& hall_settings, Transport& network,
          std::function<Bytes32()> randomness, Time start)
      : settings(hall_settings), transport(network), random(std::move(randomness)), now(start) {}

  Session* session(ConnectionId id) {
    const auto found = sessions.find(id);
    return found == sessions.end() ? nullptr : &found->second;
  }

  std::vector<ConnectionId> connections_of(const PlayerId& player) const {
    std::vector<ConnectionId> found;
    for (auto entry = connections_by_player.lower_bound({player, {}});
         entry != connections_by_player.end() && entry->first == player; ++entry) {
      found.push_back(entry->second);
    }
    return found;
  }

  const HallSettings settings;
  Transport& transport;
  std::function<Bytes32()> random;
  Time now;

  // Each read of a shared store is a round trip, and a commit has to end within the lease.
  Outbox outbox{transport, settings.shares_store ? 2000 : SIZE_MAX};
  Workshop workshop;
  Rooms rooms{settings, now, outbox, workshop};
  Matchmaker matchmaker;
  std::unordered_map<ConnectionId, Session> sessions;
  std::set<std::pair<PlayerId, ConnectionId>> connections_by_player;
  std::set<std::string> bans;  ///< Players and addresses.
  std::uint64_t pauses = 0;
  KeyedLimit signups{
      {.count = settings.signups_per_hour, .period = std::chrono::hours(1), .what = "new players"}};
  KeyedLimit guesses{{.count = settings.guesses_per_hour,
                      .period = std::chrono::hours(1),
                      .what = "wrong table ids, tokens or passwords"}};
  Allowance all_reviews;
  KeyedLimit reviews{{.count = settings.analyses_per_minute,
                      .period = std::chrono::minutes(1),
                      .what = "analyses"}};
  KeyedLimit chats{{.count = settings.chats_per_minute,
                    .period = std::chrono::minutes(1),
                    .what = "lines of chat"}};
};

}  // namespace dicehall
