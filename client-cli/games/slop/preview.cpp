#include "client-cli/table/preview.hpp"

#include <fmt/format.h>

#include "common/containers/registered.hpp"

namespace dicehall::client::slop {
namespace {

std::string preview_text(const JsonValue& preview, const TableView& view) {
  constexpr std::size_t rolls_of_one_die = 6;
  const auto differs = [](const JsonValue& roll) { return roll["if_kept"] != roll["if_toggled"]; };
  const auto rolls = preview["rolls"].items();
  std::string rows;
  std::string knocks;
  std::size_t shown = 0;
  const JsonValue own = view.state["positions"].items().at(view.seat.value().index);
  for (const JsonValue& roll : rolls) {
    if (roll["own_if_kept"] != own || roll["own_if_toggled"] != own) {
      knocks += fmt::format(
          "A roll of {} can knock you back: you end on {} if kept, {} if toggled.\n",
          roll["total"].integer(), roll["own_if_kept"].integer(), roll["own_if_toggled"].integer());
    }
    if (rolls.size() > rolls_of_one_die && !differs(roll)) continue;
    ++shown;
    rows += fmt::format("{:>4} {:>7} {:>5} {:>8}{}\n", roll["total"].integer(),
                        roll["square"].integer(), roll["if_kept"].integer(),
                        roll["if_toggled"].integer(), differs(roll) ? "*" : "");
  }
  const std::string next = view.name(Seat::read(preview["seat"]));
  if (shown == 0)
    return fmt::format("Your choice does not change where {} ends up.\n{}", next, knocks);
  return fmt::format("Where {} ends up next:\nroll reaches  kept  toggled\n{}{}{}", next, rows,
                     shown < rolls.size() ? "Other rolls end the same.\n" : "", knocks);
}

const Registered<Preview> previews("slop",
                                   {[](const message::Turn& turn) { return turn.allows("toggle"); },
                                    preview_text});

}  // namespace

}  // namespace dicehall::client::slop
