#include "server/games/slop/statistic.hpp"

namespace dicehall::slop {
namespace {

const Registered<Statistic> traversed("traversed", [](const Event& event, Statistics& statistics) {
  if (const auto* followed = std::get_if<Traversed>(&event))
    statistics.count(followed->seat, "traversed", followed->path.goes_down() ? "down" : "up");
});

}  // namespace
}  // namespace dicehall::slop
