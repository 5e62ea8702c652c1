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

/// The first `count` different keys that are greater than `after`.
template <class Key, class Value>
std::vector<Key> keys_after(const std::set<std::pair<Key, Value>>& pairs, const Key& after,
                            std::size_t count) {
  std::vector<Key> keys;
  for (auto pair = pairs.lower_bound({after, {}}); pair != pairs.end() && keys.size() < count;
       ++pair) {
    if (pair->first != (keys.empty() ? after : keys.back())) keys.push_back(pair->first);
  }
  return keys;
}

}  // namespace dicehall
