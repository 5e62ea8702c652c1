#include "server/games/slop/state_json.hpp"

#include <algorithm>

namespace dicehall::slop {
namespace {

constexpr std::array<std::string_view, 3> phase_names{"roll", "decide", "over"};

}  // namespace

void write_state(JsonWriter& json, const State& state, std::size_t seats) {
  json.begin_object().field("phase", phase_names.at(static_cast<std::size_t>(state.phase)));
  json.field("turn", state.turn).key("positions").begin_array();
  for (const Seat seat : first_seats(seats)) json.value(state.position(seat).number);
  json.end_array().field("reversed", state.reversed).field("winner", state.winner).end_object();
}

State read_state(const JsonValue& json) {
  const auto* phase = std::ranges::find(phase_names, json["phase"].text());
  State state{.phase = static_cast<Phase>(phase - phase_names.begin()),
              .turn = Seat::read(json["turn"]),
              .reversed = json["reversed"].boolean()};
  std::ranges::transform(
      json["positions"].items(max_seats), state.positions.begin(),
      [](const JsonValue& square) { return Square{square.integer<int>(0, last_square.number)}; });
  if (const auto winner = json.find("winner")) state.winner = Seat::read(*winner);
  return state;
}

}  // namespace dicehall::slop
