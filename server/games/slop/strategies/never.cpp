#include "server/games/slop/strategy.hpp"

namespace dicehall::slop {
namespace {

const Registered<Strategy> never("never", [](const Situation&) { return Decision::keep; });

}  // namespace
}  // namespace dicehall::slop
