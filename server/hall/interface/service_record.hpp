#pragma once

#include <algorithm>
#include <vector>

#include "server/store/types.hpp"

namespace dicehall {

/// When servers have been running on the store, in stamps. Things age only during those times,
/// since a clock that was set ahead cannot be told from a server that was off.
struct ServiceRecord {
  /// How long they have been running since then.
  Duration served_since(Time then, Time now) const {
    Duration served{};
    for (const auto& [since, until, wall] : all(now)) {
      served += std::max(std::min(until, now) - std::max(since, then), Duration{});
      now = std::min(now, since);
    }
    return served;
  }

  /// Since when they have been running for `length`. The epoch, if they have not, or it is zero.
  Time start_of_last(Duration length, Time now) const {
    for (const auto& [since, until, wall] :
         length == Duration{} ? std::vector<Service>() : all(now)) {
      const Time end = std::min(until, now);
      if (end - since >= length) return end - length;
      if (end > since) length -= end - since;
      now = std::min(now, since);
    }
    return {};
  }

  std::vector<Service> all(Time now) const {
    std::vector<Service> services{{own_since, now}};
    services.insert(services.end(), stored.begin(), stored.end());
    return services;
  }

  Time own_since;
  std::vector<Service> stored;  ///< The latest end first.
};

}  // namespace dicehall
