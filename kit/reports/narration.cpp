#include "kit/reports/narration.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/appearance.hpp"
#include "common/text/text.hpp"

namespace dicehall {
namespace {

bool fits(const message::Sentence& sentence, const JsonValue& event) {
  return std::ranges::all_of(sentence.when, [&](const auto& condition) {
    const auto value = event.find(condition.first);
    return value ? *value == condition.second : condition.second.is_null();
  });
}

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

Narrator::Narrator(const Catalog& catalog, const JsonValue& table)
    : Narrator(catalog, catalog.find(table["game"].text()), table) {}

Narrator::Narrator(const Catalog& catalog, const GameDescription* game, const JsonValue& table)
    : event_kinds_(catalog.events) {
  if (game != nullptr) std::ranges::copy(game->events, std::back_inserter(event_kinds_));
  if (game != nullptr && game->view) rows_ = game->view->rows;
  // A tournament's game names its players before they have come.
  const auto fixture = table.find("fixture");
  const auto occupants = (fixture ? (*fixture)["players"] : table["seats"]).items(max_seats);
  for (std::size_t i = 0; i < occupants.size(); ++i) {
    if (!occupants[i].is_null()) set_name(Seat{i}, field_text(occupants[i], "name"));
  }
}

std::string Narrator::tell(const JsonValue& event) {
  const std::string& type = event["type"].text();
  if (type == "seated") set_name(Seat::read(event["seat"]), field_text(event, "name"));
  if (type == "renamed" && event.find("seat"))
    set_name(Seat::read(event["seat"]), field_text(event, "name"));
  const message::Sentence* sentence = sentence_for(event);
  std::string told = sentence != nullptr ? fill(sentence->text, event) : "";
  if (type == "unseated") names_.at(Seat::read(event["seat"]).index) = {};
  return told;
}

std::optional<Narrator::Banner> Narrator::banner_of(const JsonValue& event) const {
  const message::Sentence* sentence = sentence_for(event);
  if (sentence == nullptr || !sentence->banner) return {};
  return Banner{fill(*sentence->banner, event), sentence->loss};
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

const message::Sentence* Narrator::sentence_for(const JsonValue& event) const {
  for (const message::EventDescription& kind : event_kinds_) {
    if (kind.type != event["type"].text()) continue;
    for (const message::Sentence& sentence : kind.sentences) {
      if (fits(sentence, event)) return &sentence;
    }
  }
  return nullptr;
}

std::string Narrator::in_words(const JsonValue& value) const {
  if (value.is_text()) {
    const auto row = std::ranges::find(rows_, value.text(), &message::RowDescription::row);
    return row == rows_.end() ? value.text() : row->title;
  }
  if (!value.is_array()) return value.dump();
  std::vector<std::string> words;
  for (const JsonValue& item : value.items()) words.push_back(in_words(item));
  if (words.empty()) return "nothing";
  std::string last = std::move(words.back());
  words.pop_back();
  if (!words.empty()) return fmt::format("{} and {}", fmt::join(words, ", "), last);
  if (!value.items().front().is_integer()) return last;
  return (last.starts_with('8') || last == "11" || last == "18" ? "an " : "a ") + last;
}

std::string Narrator::cups_text(const JsonValue& cups) const {
  std::vector<std::string> told;
  for (std::size_t seat = 0; const JsonValue& cup : cups.items(max_seats)) {
    std::vector<int> faces = cup.integers();
    std::ranges::sort(faces);
    if (!faces.empty())
      told.push_back(fmt::format("{} [{}]", name(Seat{seat}), fmt::join(faces, " ")));
    ++seat;
  }
  return fmt::format("{}", fmt::join(told, ", "));
}

std::string Narrator::fill(std::string_view pattern, const JsonValue& event) const {
  std::string text;
  for (auto open = pattern.find('{'); open != std::string_view::npos; open = pattern.find('{')) {
    const auto close = pattern.find('}', open);
    if (close == std::string_view::npos) break;
    const std::string_view blank = pattern.substr(open + 1, close - open - 1);
    const std::string_view key = blank.substr(0, blank.find(':'));
    const bool is_seat = blank == "seat" || blank.ends_with(":seat");
    text += pattern.substr(0, open);
    const bool is_speech = event.find("seat") && event.find(key) && key != "name";
    text += is_seat                            ? name(Seat::read(event[key]))
            : is_speech                        ? in_words(event[key])
            : event["type"].text() == "lifted" ? cups_text(event[key])
                                               : field_text(event, key);
    pattern.remove_prefix(close + 1);
  }
  return printable(text.append(pattern));
}

std::string dice_text(const std::vector<int>& dice) {
  return fmt::format("[{}]", fmt::join(dice, ","));
}

std::string statistics_text(const JsonValue& seats, std::size_t first, const Narrator* narrator) {
  std::string text;
  for (std::size_t index = 0; const JsonValue& seat : seats.items(max_seats)) {
    const Seat place{index++};
    if (seat.is_null()) continue;
    const auto statistics = seat.members();
    for (const auto& [statistic, counts] :
         std::span(statistics).first(std::min(first, statistics.size()))) {
      std::vector<std::string> parts;
      for (const auto& [label, count] : counts.members()) {
        parts.push_back(fmt::format("{}-{}", printable(label), count.integer()));
      }
      text +=
          fmt::format("{} {}: {}\n", narrator != nullptr ? narrator->name(place) : nameless(place),
                      printable(statistic), fmt::join(parts, ", "));
    }
  }
  return text;
}

}  // namespace dicehall
