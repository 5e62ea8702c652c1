#pragma once

#include <numeric>
#include <set>
#include <string>
#include <utility>

#include "server/store/types.hpp"

namespace dicehall {

/// Where the deletion of a player has met damage. Damage undoes the whole part that meets it, so
/// that part is done again, and then passes over the place.
class Unerased {
 public:
  /// Calls `work` unless it has met damage before. `what` is for the operator, and is empty if
  /// nothing is lost by passing over it. `key` tells the places of one kind apart.
  void attempt(const std::string& what, std::int64_t key, auto work) {
    if (places_.contains({what, key})) return;
    try {
      work();
    } catch (const StoreDamage&) {
      places_.emplace(what, key);
      throw;
    }
  }

  /// Attempts `search`, whose rows are those of the numbers from `first` to before `end` that are
  /// worth a visit. If it has met damage, all of them are.
  std::vector<std::int64_t> narrow(std::int64_t first, std::int64_t end, std::int64_t key,
                                   auto search) {
    std::vector<std::int64_t> numbers(end - first);
    std::iota(numbers.begin(), numbers.end(), first);
    attempt("", key, [&] {
      numbers.clear();
      for (auto rows = search(); rows.next();) numbers.push_back(rows.integer(0));
    });
    return numbers;
  }

  std::size_t size() const { return places_.size(); }

  std::vector<std::string> names() const {
    std::set<std::string> names;
    for (const auto& [what, key] : places_) {
      if (!what.empty()) names.insert(what);
    }
    return {names.begin(), names.end()};
  }

 private:
  std::set<std::pair<std::string, std::int64_t>> places_;
};

}  // namespace dicehall
