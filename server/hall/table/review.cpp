#include "server/hall/table/review.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "protocol/requests.hpp"

namespace dicehall {
namespace {

std::vector<double> as_list(const Solution::Chances& chances) {
  return {chances.begin(), chances.end()};
}

/// What befell a seat, and what it gave away, while one kind of mover had it.
struct Share {
  double luck = 0;
  double given_away = 0;
};

using Shares = std::map<std::pair<std::size_t, std::string_view>, Share>;

/// For each seat, the update from which the house has had it.
std::array<Seq, 2> house_since(std::array<bool, 2> is_house,
                               const std::vector<JsonValue>& updates) {
  std::array<Seq, 2> since{is_house[0] ? 0 : INT64_MAX, is_house[1] ? 0 : INT64_MAX};
  for (const JsonValue& update : updates) {
    for (const JsonValue& event : update["events"].items()) {
      if (event["type"].text() == "seated" && event.find("strategy"))
        since.at(Seat::read(event["seat"]).index) = update["seq"].integer();
    }
  }
  return since;
}

void write_shares(JsonWriter& json, const Shares& shares) {
  Solution::Chances luck{};
  Solution::Chances given_away{};
  json.key("shares").begin_array();
  for (const auto& [whose, share] : shares) {
    json.begin_object().field("seat", whose.first).field("by", whose.second);
    json.field("luck", share.luck).field("given_away", share.given_away).end_object();
    luck.at(whose.first) += share.luck;
    given_away.at(whose.first) += share.given_away;
  }
  json.end_array().field("luck", as_list(luck)).field("given_away", as_list(given_away));
}

}  // namespace

bool has_roll(const JsonValue& update) {
  return std::ranges::any_of(update["events"].items(), [](const JsonValue& event) {
    return event["type"].text() == "rolled";
  });
}

void write_chances(JsonWriter& json, const Solution& solution, const Solution::Chances& chances) {
  json.field("chances", as_list(chances)).field("exact", solution.is_exact());
}

void write_review(JsonWriter& json, const Solution& solution, std::array<bool, 2> is_house,
                  const std::vector<std::string>& log) {
  std::vector<JsonValue> updates;
  updates.reserve(log.size());
  for (const std::string& text : log) updates.push_back(JsonValue::parse(text));
  const auto since = house_since(is_house, updates);
  Solution::Chances chances = solution.opening_chances();
  Shares shares;
  int turn = 0;
  json.field("opening", as_list(chances)).key("actions").begin_array();
  std::optional<JsonValue> state;
  for (const JsonValue& update : updates) {
    const auto state_before = std::exchange(state, update["state"]);
    const auto cause = update.find("cause");
    if (!cause) continue;
    const Seq seq = update["seq"].integer();
    const auto holder_of = [&](std::size_t seat) {
      return seq >= since.at(seat) ? "house" : "player";
    };
    const std::size_t seat = Seat::read((*cause)["seat"]).index;
    const std::string_view by = cause->find("timeout") ? "clock" : holder_of(seat);
    const Solution::Chances before = std::exchange(chances, solution.chances(update["state"]));
    const bool rolled = has_roll(update);
    const double cost = std::max(0.0, before.at(seat) - chances.at(seat));
    if (rolled) {
      ++turn;
      for (std::size_t i = 0; i < chances.size(); ++i)
        shares[{i, holder_of(i)}].luck += chances.at(i) - before.at(i);
    } else {
      shares[{seat, by}].given_away += cost;
    }
    json.begin_object().field("seq", seq).field("turn", turn).field("seat", seat).field("by", by);
    json.field("action", (*cause)["action"].text()).field("chances", as_list(chances));
    if (!rolled) json.field("cost", cost).optional_field("state", state_before);
    json.end_object();
  }
  write_shares(json.end_array(), shares);
  write_chances(json, solution, chances);
}

}  // namespace dicehall
