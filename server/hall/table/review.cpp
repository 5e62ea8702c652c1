#include "server/hall/table/review.hpp"

#include <algorithm>
#include <utility>

namespace dicehall {
namespace {

std::vector<double> as_list(const Solution::Chances& chances) {
  return {chances.begin(), chances.end()};
}

bool has_roll(const JsonValue& update) {
  return std::ranges::any_of(update["events"].items(), [](const JsonValue& event) {
    return event["type"].text() == "rolled";
  });
}

}  // namespace

void write_chances(JsonWriter& json, const Solution& solution, const Solution::Chances& chances) {
  json.field("chances", as_list(chances)).field("exact", solution.is_exact());
}

void write_review(JsonWriter& json, const Solution& solution,
                  const std::vector<std::string>& updates) {
  Solution::Chances chances = solution.opening_chances();
  Solution::Chances luck{};
  Solution::Chances given_away{};
  int turn = 0;
  json.field("opening", as_list(chances)).key("actions").begin_array();
  for (const std::string& text : updates) {
    const JsonValue update = JsonValue::parse(text);
    const auto cause = update.find("cause");
    if (!cause) continue;
    const std::size_t seat = Seat::read((*cause)["seat"]).index;
    const Solution::Chances before = std::exchange(chances, solution.chances(update["state"]));
    const bool rolled = has_roll(update);
    const double cost = std::max(0.0, before.at(seat) - chances.at(seat));
    if (rolled) {
      ++turn;
      for (std::size_t i = 0; i < luck.size(); ++i) luck.at(i) += chances.at(i) - before.at(i);
    } else {
      given_away.at(seat) += cost;
    }
    json.begin_object()
        .field("seq", update["seq"].integer())
        .field("turn", turn)
        .field("seat", seat);
    json.field("action", (*cause)["action"].text()).field("chances", as_list(chances));
    if (!rolled) json.field("cost", cost);
    json.end_object();
  }
  json.end_array().field("luck", as_list(luck)).field("given_away", as_list(given_away));
  write_chances(json, solution, chances);
}

}  // namespace dicehall
