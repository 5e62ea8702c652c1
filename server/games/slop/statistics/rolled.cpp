#include "server/games/slop/statistic.hpp"

namespace dicehall::slop {
namespace {

const Registered<Statistic> rolled("rolled", [](const Event& event, Statistics& statistics) {
  if (const auto* thrown = std::get_if<Rolled>(&event))
    statistics.count(thrown->seat, "rolled", std::to_string(thrown->total));
});

}  // namespace
}  // namespace dicehall::slop
