#pragma once

#include "server/store/database.hpp"

// The times during which a server was running on a store.

namespace dicehall {

/// The latest end first.
inline std::vector<Service> services_of(sql::Database& database) {
  auto rows = database.query("SELECT since, until, wall FROM service ORDER BY until DESC");
  std::vector<Service> services;
  while (rows.next()) services.push_back({rows.time(0), rows.time(1), rows.time(2)});
  return services;
}

/// None, if they are damaged. Expiry meets the same, and reports it.
inline std::vector<Service> services_if_sound(sql::Database& database) try {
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

}  // namespace dicehall
