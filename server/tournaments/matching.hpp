#pragma once

#include <cstddef>
#include <functional>

namespace dicehall::tournaments {

/// The most pairs that can be made of `count` items, each in one pair at most.
std::size_t most_pairs(std::size_t count,
                       const std::function<bool(std::size_t, std::size_t)>& may_pair);

}  // namespace dicehall::tournaments
