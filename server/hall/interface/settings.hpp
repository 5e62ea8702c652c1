#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <functional>
#include <string>

#include "server/hall/interface/service_record.hpp"
#include "server/logins/login.hpp"
#include "server/shelf/shelf.hpp"

namespace dicehall {

enum class Severity : std::uint8_t { info, warning, error };

/// What an operator can set about the hall. For a limit, zero is none.
struct HallSettings {
  Duration bot_delay{600};
  std::chrono::seconds turn_time{60};
  /// For every table. Without it, those of people may stand still for longer than those of bots.
  std::optional<Duration> abandon_after;
  Duration keep_for = std::chrono::days(30);  ///< See `Cutoffs::passing`.
  Duration forget_after{};                    ///< See `Cutoffs::lasting`.
  std::string password;                       ///< Asked of new players, unless it is empty.
  std::string public_url;                     ///< Told to clients, for their invitations.
  LoginSite login_site;
  Guests guests = Guests::all;
  std::function<void(Severity, const std::string&)> log = [](Severity, const std::string&) {};
  /// Takes a JSON object, whose first field is `event`.
  std::function<void(const std::string&)> log_event = [](const std::string&) {};
  /// The games for new tables, which may change at any time.
  std::function<std::shared_ptr<const Shelf>()> shelf = Shelf::built_in;
  /// What the hall times its own work with.
  std::function<Microseconds()> stopwatch = [] { return Microseconds(); };

  std::size_t max_depth = 16;
  std::size_t max_name_characters = 32;
  std::size_t max_chat_characters = 280;
  std::size_t chats_per_minute = 20;
  std::size_t analyses_per_minute = 60;
  std::size_t reports_per_hour = 10;
  std::size_t events_per_minute = 600;  ///< Of each kind, in the log.
  std::size_t requests_per_second = 500;
  std::size_t bytes_per_second = 32'000'000;  ///< Read and sent, for each address.
  std::size_t stored_per_second = 100'000;    ///< The same, of those that the store keeps.
  /// With less room than this for the store, no table is opened. Without it, that fits the disk.
  std::optional<std::int64_t> min_free_bytes;
  std::size_t signups_per_hour = 1000;
  std::size_t guesses_per_hour = 1000;
  std::size_t tables_per_player = 100;
  std::size_t tournaments_per_player = 10;
  std::size_t tables_per_address = 2000;
  std::size_t tables_per_connection = 1000;
  std::size_t max_tables = 100'000;
  std::size_t updates_per_table = 1'000'000;

  /// Throws a Refusal that lists the games.
  const GameType& game(std::string_view name) const { return shelf()->at(name); }

  message::Games games_on(const Shelf& present) const {
    message::Games games = present.message();
    games.guests = guests;
    if (!login_site.url.empty()) games.login_url = login_site.url;
    return games;
  }

  /// The shorter of `keep_for` and `forget_after`, if either is set.
  Duration shortest_life() const {
    const auto [shorter, longer] = std::minmax(keep_for, forget_after);
    return shorter == Duration{} ? longer : shorter;
  }

  /// However the limit is lifted, code that walks a document recursively needs one.
  std::size_t request_depth() const {
    constexpr std::size_t deepest_ever = 1000;
    return max_depth == 0 ? deepest_ever : std::min(max_depth, deepest_ever);
  }
};

/// The settings, and all that the hall is told of the world.
struct Environment {
  const HallSettings settings;
  std::function<Bytes32()> random;
  /// By a clock that is never set. Every duration is measured with it.
  Time now;
  Duration wall_offset{};
  Duration stamp_offset{};
  ServiceRecord service;

  /// For what people are shown.
  Time wall() const { return now + wall_offset; }
  /// For what is stored and will expire. It does not go back from one start to the next.
  Time stamp() const { return now + stamp_offset; }
};

inline bool reaches_limit(std::size_t count, std::size_t limit) {
  return limit != 0 && count >= limit;
}

inline std::size_t limit_or_endless(std::size_t limit) {
  return limit != 0 ? limit : SIZE_MAX;
}

}  // namespace dicehall
