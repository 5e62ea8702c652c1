#include "client-cli/table/review.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "common/containers/registered.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

using message::ReviewedAction;

/// Whose an action or a share is: not always the seat's last occupant's.
std::string holder_of(Seat seat, Mover by, const TableView& view) {
  const message::Leaver* leaver = view.leaver_of(seat);
  return leaver == nullptr || by == Mover::house ? view.name(seat) : leaver->name;
}

std::string share_line(const message::Share& share, const TableView& view) {
  const std::string holder = holder_of(share.seat, share.by, view);
  const long decisions = -std::lround(100 * share.given_away);
  return share.by == Mover::clock
             ? fmt::format("  The clock, for {}: decisions {}.\n", holder, decisions)
             : fmt::format("  {}: luck {:+}, decisions {}.\n", holder,
                           std::lround(100 * share.luck), decisions);
}

std::string decision_name(const TableView& view, const std::string& action) {
  const auto* names = Registered<DecisionNames>::find(view.description.name);
  return names != nullptr && names->by_action.contains(action) ? names->by_action.at(action)
                                                               : action;
}

/// A seat goes by the name of whoever made its next move, since the house may have taken it later.
std::string position_lines(const ReviewedAction& decision,
                           const std::vector<ReviewedAction>& actions, const TableView& view) {
  const auto* words = Registered<DecisionNames>::find(view.description.name);
  if (!decision.state || words == nullptr || words->position == nullptr) return "";
  std::vector<std::string> names;
  names.reserve(view.seats.size());
  for (const Seat seat : view.all_seats()) {
    const auto next = std::ranges::find_if(actions, [&](const ReviewedAction& action) {
      return action.seq >= decision.seq && action.seat == seat;
    });
    names.push_back(next == actions.end() ? view.name(seat) : holder_of(seat, next->by, view));
  }
  std::string text;
  for (const std::string& line : lines_of(words->position(*decision.state, names)))
    text += "    " + line + "\n";
  return text;
}

std::string costliest_decisions(const std::vector<ReviewedAction>& actions, const TableView& view) {
  constexpr std::size_t shown = 3;
  constexpr double noticeable = 0.005;
  std::vector<ReviewedAction> mistakes = actions;
  std::erase_if(mistakes,
                [](const ReviewedAction& action) { return action.cost.value_or(0) < noticeable; });
  // A player's own come first.
  std::ranges::sort(mistakes, std::greater(), [&](const ReviewedAction& action) {
    return std::pair(action.seat == view.seat, *action.cost);
  });
  std::string text;
  for (const ReviewedAction& action : std::span(mistakes).first(std::min(shown, mistakes.size()))) {
    text += fmt::format("  Turn {}: {}{} cost {} {:.1f} points.\n", action.turn,
                        action.by == Mover::clock ? "the clock's " : "",
                        decision_name(view, action.action),
                        action.seat == view.seat ? "you" : holder_of(action.seat, action.by, view),
                        100 * *action.cost);
    text += position_lines(action, actions, view);
  }
  return text;
}

}  // namespace

std::string analysis_text(const message::Analysis& analysis, const TableView& view) {
  const std::string roughly = analysis.exact ? "" : " (roughly: this board is hard to solve)";
  if (!analysis.actions || !analysis.shares) {
    return fmt::format("Chances under perfect play{}: {} {:.1f}%, {} {:.1f}%.\n", roughly,
                       view.name(Seat{0}), 100 * analysis.chances[0], view.name(Seat{1}),
                       100 * analysis.chances[1]);
  }
  if (analysis.actions->empty()) return "";
  std::string text = fmt::format("Review, in points of winning chance{}:\n", roughly);
  for (const message::Share& share : *analysis.shares) text += share_line(share, view);
  return text + costliest_decisions(*analysis.actions, view);
}

std::string table_statistics(const message::Stats& stats, const TableView& view) {
  std::string text = statistics_text(JsonValue::of(stats.seats), SIZE_MAX, &view.narrator);
  for (const Seat seat : view.all_seats()) {
    if (const auto* leaver = view.leaver_of(seat))
      text += fmt::format("{} took over from {}.\n", view.name(seat), leaver->name);
  }
  return text;
}

}  // namespace dicehall::client
