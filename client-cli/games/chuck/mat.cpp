#include "client-cli/games/chuck/mat.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/text.hpp"

namespace dicehall::client::chuck {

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

bool cannot_afford(const TableClient& client) {
  return client.last_refusal() == "not_enough_credits";
}

std::vector<int> shown_faces(const TableClient& client) {
  const TableView& view = client.view();
  const auto dice = view.seat ? view.state["seats"].items().at(view.seat->index).find("last")
                              : std::optional(view.state);
  if (cannot_afford(client) || !dice || !dice->find("dice")) return {};
  return (*dice)["dice"].integers();
}

std::string shown_dice(const TableClient& client) {
  const std::vector<int> faces = shown_faces(client);
  return faces.empty() ? "[ , , ]" : dice_text(faces);
}

}  // namespace dicehall::client::chuck
