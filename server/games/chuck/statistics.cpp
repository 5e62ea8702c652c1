#include "server/games/chuck/statistics.hpp"

namespace dicehall::chuck {
namespace {

using Kind = Statistic<Event>;
using MaybeCount = std::optional<Kind::Count>;

Kind round_results() {
  return {
      "rounds", {result_names.begin(), result_names.end()}, [](const Event& event) -> MaybeCount {
        const auto* settled = std::get_if<Settled>(&event);
        if (settled == nullptr) return {};
        return Kind::Count{settled->seat, static_cast<std::size_t>(settled->result)};
      }};
}

Kind credits_moved() {
  return {"credits", {"gained", "lost"}, [](const Event& event) -> MaybeCount {
            const auto* settled = std::get_if<Settled>(&event);
            if (settled == nullptr) return {};
            const Credits gain = settled->paid - settled->staked;
            return gain >= 0 ? Kind::Count{settled->seat, 0, gain}
                             : Kind::Count{settled->seat, 1, -gain};
          }};
}

}  // namespace

Statistics<Event> new_statistics(std::size_t seats) {
  static const std::vector kinds{round_results(), credits_moved()};
  return {kinds, seats};
}

}  // namespace dicehall::chuck
