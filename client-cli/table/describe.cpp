#include "client-cli/table/describe.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/text.hpp"

namespace dicehall::client {

std::string game_title(const std::string& game) {
  if (game == "slop") return "SLOP";
  return game == "chuck" ? "Chuck-a-Luck" : printable(game);
}

std::string direction_text(const TableView& view) {
  return view.state["reversed"].boolean() ? "REVERSED (snakes up, ladders down)"
                                          : "normal (snakes down, ladders up)";
}

std::vector<BetGuide> bet_guides(const TableView& view) {
  std::vector<BetGuide> guides;
  for (const JsonValue& bet : view.joined["bets"].items()) {
    guides.push_back({bet["number"].integer<int>(), printable(bet["bet"].text()),
                      printable(bet["wins_when"].text()),
                      fmt::format("{}", fmt::join(bet["pays"].integers(), "/")),
                      fmt::format("{:.2f}%", bet["loss_in_216"].integer<int>() * 100.0 / 216)});
  }
  return guides;
}

std::vector<int> shown_faces(const TableView& view, bool cannot_afford) {
  const auto dice = view.seat ? view.state["seats"].items().at(view.seat->index).find("last")
                              : std::optional(view.state);
  if (cannot_afford || !dice || !dice->find("dice")) return {};
  return (*dice)["dice"].integers();
}

std::string shown_dice(const TableView& view, bool cannot_afford) {
  const std::vector<int> faces = shown_faces(view, cannot_afford);
  return faces.empty() ? "[ , , ]" : dice_text(faces);
}

std::string listing_text(const JsonValue& table) {
  const auto seats = table["seats"].items();
  std::vector<std::string> names;
  for (const JsonValue& seat : seats) {
    if (!seat.is_null()) names.push_back(printable(seat["name"].text()));
  }
  return fmt::format("{}  {:<5}  {:<7}  {}/{}  {}", printable(table["table"].text()),
                     printable(table["game"].text()), printable(table["status"].text()),
                     names.size(), seats.size(), fmt::join(names, ", "));
}

}  // namespace dicehall::client
