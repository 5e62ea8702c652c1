#include "client-cli/table/review.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "common/containers/registered.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

/// In percentage points.
double points(const JsonValue& per_seat, Seat seat) {
  return 100 * per_seat.items().at(seat.index).real();
}

bool is_by(const JsonValue& entry, std::string_view mover) {
  return entry["by"].text() == mover;
}

/// Whose an action or a share is: not always the seat's last occupant's.
std::string holder_of(const JsonValue& entry, const TableView& view) {
  const Seat seat = Seat::read(entry["seat"]);
  const auto leaver = view.leavers.find(seat.index);
  return leaver == view.leavers.end() || is_by(entry, "house") ? view.name(seat) : leaver->second;
}

std::string share_line(const std::string& name, double luck, double given_away) {
  return fmt::format("  {}: luck {:+}, decisions {}.\n", name, std::lround(luck),
                     -std::lround(given_away));
}

std::string shares_text(const JsonValue& analysis, const TableView& view) {
  std::string text;
  for (const JsonValue& share : analysis["shares"].items()) {
    const double given_away = 100 * share["given_away"].real();
    text += is_by(share, "clock")
                ? fmt::format("  The clock, for {}: decisions {}.\n", holder_of(share, view),
                              -std::lround(given_away))
                : share_line(holder_of(share, view), 100 * share["luck"].real(), given_away);
  }
  return text;
}

std::string decision_name(const TableView& view, const std::string& action) {
  const auto* names = Registered<DecisionNames>::find(view.game.name);
  return names != nullptr && names->by_action.contains(action) ? names->by_action.at(action)
                                                               : printable(action);
}

/// A seat goes by the name of whoever made its next move, since the house may have taken it later.
std::string position_lines(const JsonValue& decision, const std::vector<JsonValue>& actions,
                           const TableView& view) {
  const auto* words = Registered<DecisionNames>::find(view.game.name);
  const auto state = decision.find("state");
  if (!state || words == nullptr || words->position == nullptr) return "";
  std::vector<std::string> names;
  names.reserve(view.occupied.size());
  for (const Seat seat : first_seats(view.occupied.size())) {
    const auto next = std::ranges::find_if(actions, [&](const JsonValue& action) {
      return action["seq"].integer() >= decision["seq"].integer() &&
             Seat::read(action["seat"]) == seat;
    });
    names.push_back(next == actions.end() ? view.name(seat) : holder_of(*next, view));
  }
  std::string text;
  for (const std::string& line : lines_of(words->position(*state, names)))
    text += "    " + line + "\n";
  return text;
}

std::string costliest_decisions(const JsonValue& actions, const TableView& view) {
  constexpr std::size_t shown = 3;
  constexpr double noticeable = 0.005;
  std::vector<JsonValue> mistakes = actions.items();
  std::erase_if(mistakes, [](const JsonValue& action) {
    return !action.find("cost") || action["cost"].real() < noticeable;
  });
  // A player's own come first.
  std::ranges::sort(mistakes, std::greater(), [&](const JsonValue& action) {
    return std::pair(Seat::read(action["seat"]) == view.seat, action["cost"].real());
  });
  std::string text;
  for (const JsonValue& action : std::span(mistakes).first(std::min(shown, mistakes.size()))) {
    const Seat seat = Seat::read(action["seat"]);
    text += fmt::format(
        "  Turn {}: {}{} cost {} {:.1f} points.\n", action["turn"].integer(),
        is_by(action, "clock") ? "the clock's " : "", decision_name(view, action["action"].text()),
        seat == view.seat ? "you" : holder_of(action, view), 100 * action["cost"].real());
    text += position_lines(action, actions.items(), view);
  }
  return text;
}

}  // namespace

std::string analysis_text(const JsonValue& analysis, const TableView& view) {
  const std::string roughly =
      analysis["exact"].boolean() ? "" : " (roughly: this board is hard to solve)";
  const auto actions = analysis.find("actions");
  if (!actions) {
    return fmt::format("Chances under perfect play{}: {} {:.1f}%, {} {:.1f}%.\n", roughly,
                       view.name(Seat{0}), points(analysis["chances"], Seat{0}), view.name(Seat{1}),
                       points(analysis["chances"], Seat{1}));
  }
  if (actions->items().empty()) return "";
  const std::string text = fmt::format("Review, in points of winning chance{}:\n", roughly);
  return text + shares_text(analysis, view) + costliest_decisions(*actions, view);
}

std::string table_statistics(const JsonValue& seats, const TableView& view) {
  std::string text = statistics_text(seats);
  for (const auto& [index, name] : view.leavers)
    text +=
        fmt::format("Player {} was {}, and then {}.\n", index + 1, name, view.name(Seat{index}));
  return text;
}

}  // namespace dicehall::client
