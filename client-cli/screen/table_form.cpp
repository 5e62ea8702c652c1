#include "client-cli/screen/table_form.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "client-cli/screen/pieces.hpp"
#include "client-cli/table/game_text.hpp"
#include "client-cli/table/times.hpp"
#include "common/files/text_file.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

constexpr std::string_view for_friends = "left for friends";
constexpr std::string_view for_anyone = "listed for anyone";

constexpr std::string_view tournament_terms = R"({
  "system": {"title": "System", "type": "string", "enum": ["round robin", "Swiss"],
             "default": "round robin",
             "description": "All meet all, or a few rounds among the nearest in points."},
  "rounds": {"title": "Swiss rounds", "type": "integer", "minimum": 1, "maximum": 20,
             "description": "Without a number, enough to leave one unbeaten."},
  "games": {"title": "Games a pair", "type": "integer", "minimum": 1, "maximum": 20, "default": 2,
            "description": "The seats alternate. More games give a truer order."},
  "turn": {"title": "Seconds a move", "type": "integer", "minimum": 0, "maximum": 604800,
           "description": "0 is no clock. Without a number, it is the server's usual time."},
  "wait": {"title": "Seconds to come", "type": "integer", "minimum": 0, "maximum": 86400,
           "default": 60, "description": "Whoever comes later to a game loses it. 0 is no limit."}})";

constexpr std::array<std::int64_t, 7> clocks{15, 60, 300, 86'400, 259'200, 604'800, 0};

std::string clock_name(std::int64_t seconds) {
  return seconds == 0 ? "no clock" : length_text(std::chrono::seconds(seconds));
}

std::string usual_text(const Parameter& option) {
  return option.usual ? value_text(*option.usual) : "";
}

}  // namespace

TableForm::TableForm(Catalog catalog, Purpose purpose)
    : catalog_(std::move(catalog)), purpose_(purpose), fields_{{.title = "Game"}} {
  for (const GameDescription& one : catalog_.games)
    fields_[game_field].values.push_back({JsonValue::of(one.name), one.summary});
  fields_[game_field].value = catalog_.games.front().name;
  ask_about(game());
}

const GameDescription& TableForm::game() const {
  return game_named(catalog_, fields_[game_field].value);
}

void TableForm::ask_about(const GameDescription& described) {
  fields_.resize(game_field + 1);
  purpose_ == Purpose::table ? ask_about_seats(described) : ask_about_terms(described);
  first_option_ = fields_.size();
  for (const Parameter& option : options_of(described)) {
    if (!option.is_list() && (option.choices || option.is_integer()))
      fields_.push_back(Field::of(option));
  }
}

void TableForm::ask_about_seats(const GameDescription& described) {
  Field seats{"Seats", std::to_string(described.default_seats)};
  for (std::size_t count = described.min_seats; count <= described.max_seats; ++count)
    seats.values.push_back({JsonValue::of(count)});
  Field others{"Other seats", std::string(for_friends)};
  others.values.push_back({JsonValue::of(for_friends),
                           "Only those whom you invite can find the table. Left lists it for "
                           "anyone, and Right fills the seats with a house bot."});
  for (const auto& strategy : described.strategies)
    others.values.push_back(
        {JsonValue::of(strategy.strategy), "A house bot. " + strategy.description});
  others.values.push_back(
      {JsonValue::of(for_anyone), "The lobby shows the table, with your name."});
  fields_.push_back(seats);
  fields_.push_back(others);
  Field clock{"Time to act",
              "usual",
              {{JsonValue::of("usual"), "The server's, or none against the house."}}};
  for (const std::int64_t seconds : clocks) {
    clock.values.push_back({JsonValue::of(clock_name(seconds)),
                            when(seconds >= long_turn_seconds, "For a whole turn.")});
  }
  fields_.push_back(clock);
}

void TableForm::ask_about_terms(const GameDescription& described) {
  Field house{"House bot", "none", {{JsonValue::of("none"), "Or choose one to take part."}}};
  for (const auto& strategy : described.strategies)
    house.values.push_back({JsonValue::of(strategy.strategy), strategy.description});
  fields_.push_back(house);
  const JsonValue terms = JsonValue::parse(tournament_terms);
  for (const auto& [name, schema] : terms.members())
    fields_.push_back(Field::of(Parameter(name, schema)));
}

TableForm::Field TableForm::Field::of(const Parameter& option) {
  return {option.title, usual_text(option),
          option.choices.value_or(std::vector<Parameter::Choice>{}), option};
}

std::optional<JsonValue> TableForm::Field::read() const {
  try {
    return value.empty() ? std::nullopt : std::optional(option->read(value));
  } catch (const BadInput& bad) {
    throw BadInput(title + ": " + bad.what());
  }
}

void TableForm::Field::turn(int by) {
  if (!values.empty()) {
    const auto now =
        std::ranges::find(values, value, [](auto& one) { return value_text(one.value); });
    const auto count = std::ssize(values);
    value = value_text(values[(now - values.begin() + count + by) % count].value);
  } else if (option) {
    const auto [least, most] = option->range();
    const std::int64_t now = parse_integer(value).value_or(0);
    const std::int64_t next = now + (now == (by > 0 ? INT64_MAX : INT64_MIN) ? 0 : by);
    value = next < least && by < 0 && !option->usual
                ? ""
                : std::to_string(std::max(least, std::min(next, most)));
  }
}

void TableForm::press(Key key) {
  constexpr std::size_t max_digits = 12;
  Field& field = fields_[selected_];
  const bool was_typing = std::exchange(typing_, false);
  if (key == key_down || key == 'j' || key == '\t') selected_ = (selected_ + 1) % fields_.size();
  if (key == key_up || key == 'k') selected_ = (selected_ + fields_.size() - 1) % fields_.size();
  if (key == key_left || key == key_right || key == ' ') {
    field.turn(key == key_left ? -1 : 1);
    if (selected_ == game_field) ask_about(game());
  } else if (field.values.empty() && ((key >= '0' && key <= '9') || key == key_backspace)) {
    typing_ = true;
    if (key == key_backspace) {
      if (!field.value.empty()) field.value.pop_back();
    } else {
      field.value = (was_typing ? field.value.substr(0, max_digits) : "") + static_cast<char>(key);
    }
  }
}

NewTable TableForm::table() const {
  NewTable chosen{.game = game().name, .seats = parse_integer(fields_[seats_field].value)};
  const std::string& others = fields_[others_field].value;
  chosen.is_listed = others == for_anyone;
  if (others != for_friends && others != for_anyone) chosen.bots.assign(*chosen.seats - 1, others);
  for (const std::int64_t seconds : clocks) {
    if (fields_[clock_field].value == clock_name(seconds)) chosen.turn_seconds = seconds;
  }
  chosen.options = options();
  return chosen;
}

NewTournament TableForm::tournament() const {
  NewTournament chosen{.game = game().name, .options = options()};
  if (fields_[house_field].value != "none") chosen.house = {fields_[house_field].value};
  for (std::size_t i = house_field + 1; i < first_option_; ++i) {
    const std::string& name = fields_[i].option->name;
    const auto value = fields_[i].read();
    if (!value) continue;
    if (name == "system") chosen.is_swiss = value->text() == "Swiss";
    if (name == "rounds" && chosen.is_swiss) chosen.rounds = value->integer();
    if (name == "games") chosen.games_per_pair = value->integer();
    if (name == "turn") chosen.turn_seconds = value->integer();
    if (name == "wait") chosen.time_to_come = std::chrono::seconds(value->integer());
  }
  return chosen;
}

GivenOptions TableForm::options() const {
  GivenOptions given;
  for (const Field& field : std::span(fields_).subspan(first_option_)) {
    if (field.value != usual_text(*field.option) && field.read())
      given[field.option->name] = {field.value, field.title};
  }
  return given;
}

void TableForm::draw(const Pane& pane) const {
  constexpr int most_rows = 10;
  constexpr int help_rows = 3;
  int titles = 0;
  for (const Field& field : fields_) titles = std::max(titles, width_of(field.title));
  pane.put(0, 0, purpose_ == Purpose::table ? "New table" : "New tournament", heading_style);
  const Pane list =
      pane.part(1, 0, std::min(most_rows, static_cast<int>(fields_.size())), pane.columns);
  std::vector<StyledLine> lines;
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    const Field& field = fields_[i];
    const std::string shown = i == game_field       ? game().title
                              : field.value.empty() ? "none"
                                                    : field.value;
    lines.push_back(
        {(i == selected_ ? "> " : "  ") + fit(field.title, titles) + "  < " + shown + " > "});
  }
  draw_list(list, lines, static_cast<int>(selected_));
  const Field& field = fields_[selected_];
  std::string help = field.option ? option_text(*field.option) : "";
  for (const auto& [value, label] : field.values) {
    if (value_text(value) == field.value) help += label.value_or("");
  }
  draw_text(pane.part(list.rows + 2, 0, help_rows, pane.columns), help);
  draw_text(pane.below(list.rows + 2 + help_rows), rules_text(game()), faint);
}

}  // namespace dicehall::client
