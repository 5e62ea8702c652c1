#include "server/tournaments/matching.hpp"

#include <vector>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/max_cardinality_matching.hpp>

namespace dicehall::tournaments {

// Boost 1.81's weighted matching is no alternative: it crashes or loops on some graphs.
std::size_t most_pairs(std::size_t count,
                       const std::function<bool(std::size_t, std::size_t)>& may_pair) {
  if (count < 2) return 0;
  boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> graph(count);
  for (std::size_t one = 0; one < count; ++one) {
    for (std::size_t other = 0; other < one; ++other) {
      if (may_pair(one, other)) boost::add_edge(one, other, graph);
    }
  }
  std::vector<std::size_t> mates(count);
  boost::edmonds_maximum_cardinality_matching(graph, mates.data());
  return boost::matching_size(graph, mates.data());
}

}  // namespace dicehall::tournaments
