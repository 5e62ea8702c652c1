#pragma once

#include <set>
#include <utility>
#include <vector>

namespace dicehall {

/// Everything that `key` is paired with, in order. None of it may be less than a default Value.
template <class Key, class Value>
std::vector<Value> paired_with(const std::set<std::pair<Key, Value>>& pairs, const Key& key) {
  std::vector<Value> values;
  for (auto pair = pairs.lower_bound({key, {}}); pair != pairs.end() && pair->first == key; ++pair)
    values.push_back(pair->second);
  return values;
}

}  // namespace dicehall
