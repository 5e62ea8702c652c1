#include "common/reports/narration.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/appearance.hpp"
#include "common/text/text.hpp"

namespace dicehall {
namespace {

/// A sentence for events of one `type`. With `field` set, only for those where it has `value`.
struct Sentence {
  std::string_view type;
  std::string_view pattern;
  std::string_view field;
  std::string_view value;
};

constexpr auto sentences = std::to_array<Sentence>({
    {"seated", "{seat} sits down."},
    {"unseated", "{seat} leaves the table."},
    {"started", "The game starts with {seats} seats."},
    {"closed", "The operator has closed the table.", "reason", "operator"},
    {"closed", "The table is closed: nobody was playing.", "reason", "abandoned"},
    {"closed", "The table is closed: it reached the server's limit.", "reason", "too_long"},
    {"closed", "The game is called off.", "reason", "cancelled"},
    {"closed", "The table is closed."},
    {"forfeited", "{seat} leaves, and so loses."},
    {"rekeyed", "The server was restored from a backup and has committed to new dice."},
    {"won", "{seat} wins!"},
    {"rolled", "The dice fall: {dice}.", "seat", ""},
    {"rolled", "{seat} rolls {dice}."},

    {"moved", "{seat} moves from {from} to {to}."},
    {"overshot", "{seat} overshoots 100 and stays."},
    {"knocked_back", "{by} knocks {seat} back from {from} to {to}."},
    {"shielded", "The lowest roll shields {seat} from going down at {at}."},
    {"traversed", "{seat} goes {direction} the {symbol} from {from} to {to}."},
    {"toggled", "{seat} reverses the paths: snakes go up, ladders down.", "reversed", "true"},
    {"toggled", "{seat} turns the paths back: snakes go down, ladders up."},
    {"kept", "{seat} keeps the paths as they are."},
    {"drawn", "The game has run for {turns} turns and ends with no winner."},

    {"bet_placed", "{seat} bets on {bet}."},
    {"bet_cancelled", "{seat} takes back the bet on {bet}."},
    {"bets_cleared", "{seat} takes back all bets."},
    {"ready", "{seat} is ready."},
    {"sat_out", "{seat} sits out until they act again."},
    {"credits_added", "{seat} adds {amount} credits."},
    {"reset", "{seat} starts afresh."},
    {"settled", "{seat} won: staked {staked}, paid {paid}.", "result", "won"},
    {"settled", "{seat} lost: staked {staked}, paid {paid}.", "result", "lost"},
    {"settled", "{seat} had no bets."},
});

std::string field_text(const JsonValue& event, std::string_view key) {
  const auto value = event.find(key);
  if (!value) return "";
  return printable(value->is_text() ? value->text() : value->dump());
}

std::string nameless(Seat seat) {
  return fmt::format("Player {}", seat.index + 1);
}

std::string numbered(const std::string& name, Seat seat) {
  return fmt::format("{} #{}", name, seat.index + 1);
}

}  // namespace

Narrator::Narrator(const JsonValue& seats) {
  const auto occupants = seats.items(max_seats);
  for (std::size_t i = 0; i < occupants.size(); ++i) {
    if (!occupants[i].is_null()) set_name(Seat{i}, field_text(occupants[i], "name"));
  }
}

std::string Narrator::tell(const JsonValue& event) {
  const std::string& type = event["type"].text();
  if (type == "seated") set_name(Seat::read(event["seat"]), field_text(event, "name"));
  const auto* sentence = std::ranges::find_if(sentences, [&](const Sentence& candidate) {
    return candidate.type == type &&
           (candidate.field.empty() || field_text(event, candidate.field) == candidate.value);
  });
  std::string told = sentence == sentences.end() ? "" : fill(sentence->pattern, event);
  if (type == "unseated") names_.at(Seat::read(event["seat"]).index) = {};
  return told;
}

std::string Narrator::name(Seat seat) const {
  const Name& own = names_.at(seat.index);
  if (own.text.empty()) return nameless(seat);
  const bool mistakable = std::ranges::any_of(names_, [&](const Name& other) {
    return &other != &own && (other.look == own.look || other.numbered_look == own.look);
  });
  return mistakable ? numbered(own.text, seat) : own.text;
}

void Narrator::set_name(Seat seat, const std::string& name) {
  const std::string text = draws_something(name) ? name : nameless(seat);
  names_.at(seat.index) = {text, look_of(text), look_of(numbered(text, seat))};
}

std::string Narrator::fill(std::string_view pattern, const JsonValue& event) const {
  std::string text;
  for (auto open = pattern.find('{'); open != std::string_view::npos; open = pattern.find('{')) {
    const auto close = pattern.find('}');
    const std::string_view key = pattern.substr(open + 1, close - open - 1);
    text += pattern.substr(0, open);
    text += key == "seat" || key == "by" ? name(Seat::read(event[key])) : field_text(event, key);
    pattern.remove_prefix(close + 1);
  }
  return text.append(pattern);
}

std::string dice_text(const std::vector<int>& dice) {
  return fmt::format("[{}]", fmt::join(dice, ","));
}

std::string statistics_text(const JsonValue& seats) {
  std::string text;
  int player = 0;
  for (const JsonValue& seat : seats.items()) {
    ++player;
    if (seat.is_null()) continue;
    for (const auto& [statistic, counts] : seat.members()) {
      std::vector<std::string> parts;
      for (const auto& [label, count] : counts.members()) {
        parts.push_back(fmt::format("{}-{}", printable(label), count.integer()));
      }
      text +=
          fmt::format("Player {} {}: {}\n", player, printable(statistic), fmt::join(parts, ", "));
    }
  }
  return text;
}

}  // namespace dicehall
