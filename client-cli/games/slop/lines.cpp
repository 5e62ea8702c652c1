#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client-cli/games/slop/direction.hpp"
#include "client-cli/plain/game_lines.hpp"
#include "client-cli/table/review.hpp"

namespace dicehall::client::slop {
namespace {

std::string paths_text(const JsonValue& paths, bool reversed) {
  std::vector<std::string> ends;
  for (const JsonValue& path : paths.items()) {
    std::vector<int> squares = path.integers();
    if (reversed) std::ranges::reverse(squares);
    ends.push_back(fmt::format("{}", fmt::join(squares, " to ")));
  }
  return ends.empty() ? "none" : fmt::format("{}", fmt::join(ends, ", "));
}

std::string tokens_text(const JsonValue& state, const std::vector<std::string>& names) {
  const std::vector<int> squares = state["positions"].integers();
  std::string text;
  for (std::size_t i = 0; i < std::min(squares.size(), names.size()); ++i)
    text += fmt::format("{}{} on {}", i == 0 ? "" : ", ", names[i], squares[i]);
  return text;
}

std::string position_before(const JsonValue& state, const std::vector<std::string>& names) {
  return fmt::format("{}.\nPaths: {}.", tokens_text(state, names), direction_text(state));
}

class Lines final : public GameLines {
  std::string layout(const TableView& view) const override {
    const JsonValue board = view.options["board"];
    const bool reversed = view.state["reversed"].boolean();
    return fmt::format("Snakes: {}.\nLadders: {}.\n", paths_text(board["snakes"], reversed),
                       paths_text(board["ladders"], reversed));
  }

  std::vector<std::string> position(const TableClient& client) const override {
    const TableView& view = client.view();
    std::vector<std::string> names;
    for (const Seat seat : view.all_seats()) names.push_back(view.name(seat));
    return {fmt::format("  Paths: {}. {}.\n", direction_text(view.state),
                        tokens_text(view.state, names))};
  }

  std::string moves_help(const TableView& /*view*/) const override {
    return "  roll, r, Enter  roll the dice\n"
           "  toggle, t       reverse every snake and ladder\n"
           "  keep, k, Enter  leave them as they are\n"
           "  preview         where the next roll leads after either choice\n";
  }

  std::string usual_action(const TableView& /*view*/, const message::Turn& turn) const override {
    return turn.allows("keep") ? "keep" : "roll";
  }
};

const GameLines::Own lines("slop", std::make_unique<Lines>());
const Registered<DecisionNames> decisions("slop", {{{"keep", "keeping"}, {"toggle", "toggling"}},
                                                   position_before});

}  // namespace

}  // namespace dicehall::client::slop
