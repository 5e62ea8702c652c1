#include "client-cli/games/chuck/mat.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace dicehall::client::chuck {
namespace {

std::optional<JsonValue> viewers(const TableView& view, std::string_view field) {
  return view.seat ? view.state["seats"].items().at(view.seat->index).find(field) : std::nullopt;
}

}  // namespace

std::vector<BetGuide> bet_guides(const TableView& view) {
  std::vector<BetGuide> guides;
  for (const JsonValue& bet : view.json()["bets"].items()) {
    guides.push_back({bet["number"].integer<int>(), bet["bet"].text(), bet["wins_when"].text(),
                      fmt::format("{}", fmt::join(bet["pays"].integers(), "/")),
                      fmt::format("{:.2f}%", bet["loss_in_216"].integer<int>() * 100.0 / 216)});
  }
  return guides;
}

std::optional<Result> latest_result(const TableView& view) {
  const auto last = viewers(view, "last");
  // Under the first rules, `last` outlasts the rounds that a seat sits out.
  if (!last || (*last)["dice"] != view.state["dice"] || (*last)["result"].text() == "no_bets")
    return {};
  Result result{.won = (*last)["result"].text() == "won"};
  if (const auto net = last->find("net")) result.net = fmt::format("{:+}", net->integer());
  if (const auto bets = last->find("winning_bets"))
    result.paid = fmt::format("{}", fmt::join(bets->texts(), ", "));
  return result;
}

bool viewer_is(const TableView& view, std::string_view flag) {
  const auto value = viewers(view, flag);
  return value && value->boolean();
}

bool is_broke(const TableView& view) {
  const auto credits = viewers(view, "credits");
  return credits && credits->integer() == 0;
}

bool cannot_afford(const TableClient& client) {
  return client.last_refusal() == ErrorCode::not_enough_credits;
}

std::vector<int> shown_faces(const TableClient& client) {
  const TableView& view = client.view();
  const bool plays = view.seat && !viewer_is(view, "sitting_out");
  const auto dice = plays ? viewers(view, "last") : std::optional<JsonValue>(view.state);
  if (cannot_afford(client) || !dice || !dice->find("dice")) return {};
  return (*dice)["dice"].integers();
}

std::string shown_dice(const TableClient& client) {
  const std::vector<int> faces = shown_faces(client);
  return faces.empty() ? "[ , , ]" : dice_text(faces);
}

}  // namespace dicehall::client::chuck
