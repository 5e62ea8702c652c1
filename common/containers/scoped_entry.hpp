#pragma once

#include <memory>
#include <utility>

namespace dicehall {

/// Adds an entry to a multimap, for as long as the result lives.
template <class Map>
auto scoped_entry(Map& map, typename Map::key_type key, typename Map::mapped_type value) {
  const auto erase = [entry = map.emplace(key, std::move(value))](Map* from) {
    from->erase(entry);
  };
  return std::unique_ptr<Map, decltype(erase)>(&map, erase);
}

}  // namespace dicehall
