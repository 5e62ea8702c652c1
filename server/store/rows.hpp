#pragma once

#include "server/store/types.hpp"

// Decodes results that have the same columns in SQLite and in PostgreSQL.

namespace dicehall {

std::optional<Time> time_or_null(auto& rows, int column) {
  return rows.is_null(column) ? std::nullopt : std::optional(Time(Duration(rows.integer(column))));
}

/// id, name, bot, last_seen
std::optional<Player> next_player(auto& rows) {
  if (!rows.next()) return {};
  return Player{rows.text(0), rows.text(1), rows.boolean(2), Time(Duration(rows.integer(3)))};
}

/// A player's columns, and then signed_up, address
std::optional<Account> next_account(auto& rows) {
  auto player = next_player(rows);
  if (!player) return {};
  return Account{std::move(*player), time_or_null(rows, 4), rows.text(5)};
}

/// kind, who, text, until
std::vector<Order> orders_in(auto rows) {
  std::vector<Order> orders;
  while (rows.next())
    orders.push_back({rows.text(0), rows.text(1), rows.text(2), time_or_null(rows, 3)});
  return orders;
}

/// number, made, player, body
std::vector<Report> reports_in(auto rows) {
  std::vector<Report> reports;
  while (rows.next())
    reports.push_back(
        {rows.integer(0), Time(Duration(rows.integer(1))), rows.text(2), rows.text(3)});
  return reports;
}

std::vector<Player> players_in(auto rows) {
  std::vector<Player> players;
  while (auto player = next_player(rows)) players.push_back(std::move(*player));
  return players;
}

/// A player's columns, and then rating, deviation, games
std::vector<Standing> standings_in(auto rows) {
  std::vector<Standing> standings;
  while (auto player = next_player(rows)) {
    standings.push_back({std::move(*player),
                         {rows.real(4), rows.real(5)},
                         rows.integer(6),
                         std::ssize(standings) + 1});
    if (const auto last = standings.rbegin();
        standings.size() > 1 && last[0].rating.floor() == last[1].rating.floor())
      last[0].rank = last[1].rank;
  }
  return standings;
}

std::optional<double> real_or_null(auto& rows, int column) {
  return rows.is_null(column) ? std::nullopt : std::optional(rows.real(column));
}

/// player, rating_before, rating
std::vector<RatingChange> rating_changes_in(auto rows) {
  std::vector<RatingChange> changes;
  while (rows.next()) changes.push_back({rows.text(0), real_or_null(rows, 1), rows.real(2)});
  return changes;
}

/// number, table_id, ended, game, outcome, against, rating, rating_before
std::vector<PastGame> past_games_in(auto rows) {
  std::vector<PastGame> games;
  while (rows.next()) {
    games.push_back({rows.integer(0),
                     {rows.integer(1)},
                     Time(Duration(rows.integer(2))),
                     rows.text(3),
                     rows.text(4),
                     rows.text(5),
                     real_or_null(rows, 6),
                     real_or_null(rows, 7)});
  }
  return games;
}

/// The latest end first.
std::vector<Service> services_of(auto& database) {
  std::vector<Service> services;
  for (auto rows = database.query("SELECT since, until, wall FROM service ORDER BY until DESC");
       rows.next();) {
    const auto time = [&](int column) { return Time(Duration(rows.integer(column))); };
    services.push_back({time(0), time(1), time(2)});
  }
  return services;
}

/// None, if they are damaged. Expiry meets the same, and reports it.
std::vector<Service> services_if_sound(auto& database) try {
  return services_of(database);
} catch (const StoreDamage&) {
  return {};
}

/// A snapshot of a disk keeps a store's identity, but it ages. Service is noted once a minute.
inline std::optional<std::string_view> sign_of_a_copy(bool has_its_identity,
                                                      const std::vector<Service>& services,
                                                      Time now) {
  if (!has_its_identity) return "it is not known to be the one that was last served";
  if (!services.empty() && std::chrono::abs(now - services.front().wall) > std::chrono::minutes(5))
    return "it was last served over five minutes ago";
  return {};
}

/// number, player, name, seat, text
ChatLine chat_line_at(auto& rows) {
  const Seat seat{static_cast<std::size_t>(rows.integer(3))};
  return {rows.integer(0), rows.text(1), rows.text(2),
          rows.is_null(3) ? std::nullopt : std::optional(seat), rows.text(4)};
}

/// The rows come latest first.
std::vector<ChatLine> chat_in(auto rows) {
  std::vector<ChatLine> lines;
  while (rows.next()) lines.insert(lines.begin(), chat_line_at(rows));
  return lines;
}

inline std::optional<std::int64_t> seat_number(const ChatLine& line) {
  return line.seat ? std::optional<std::int64_t>(line.seat->index) : std::nullopt;
}

std::vector<std::string> texts_in(auto rows) {
  std::vector<std::string> texts;
  while (rows.next()) texts.push_back(rows.text(0));
  return texts;
}

}  // namespace dicehall
