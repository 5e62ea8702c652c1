#include "client-cli/screen/argument_prompt.hpp"

#include <algorithm>

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include "client-cli/screen/pieces.hpp"
#include "common/files/text_file.hpp"

namespace dicehall::client {
namespace {

/// Choices have letters for keys, since a number could be taken for a die or a value.
constexpr std::size_t lettered_choices = 26;

}  // namespace

ArgumentPrompt::ArgumentPrompt(TableClient& client, Action begun)
    : client_(client),
      action_(std::move(begun)),
      title_(client.view().description.action(action_.name)->title),
      step_(client.view().my_turn()->step) {
  begin_argument();
}

bool ArgumentPrompt::is_overtaken() const {
  const message::Turn* turn = client_.view().my_turn();
  return turn == nullptr || turn->step != step_ || !turn->allows(action_.name);
}

void ArgumentPrompt::begin_argument() {
  lacking_ = arguments_of(client_.view(), action_);
  std::erase_if(lacking_,
                [this](const Parameter& one) { return action_.arguments.contains(one.name); });
  typed_ = {};
  cursor_ = 0;
  ticked_.clear();
  const auto& [usual, choices] = std::tie(argument().usual, argument().choices);
  if (!usual || !choices) return;
  for (std::size_t i = 0; i < choices->size(); ++i) {
    const JsonValue& value = (*choices)[i].value;
    if (value == *usual) cursor_ = i;
    if (usual->is_array())
      ticked_.insert(ticked_.end(), std::ranges::count(usual->items(), value), value);
  }
}

bool ArgumentPrompt::press(Key key) {
  if (key == key_escape) return false;
  complaint_.clear();
  std::optional<JsonValue> value;
  try {
    if (argument().choices) {
      value = pick(key);
    } else if (key != key_enter) {
      typed_.press(key);
    } else {
      const std::string text = boost::trim_copy(typed_.text());
      value = text.empty() && argument().usual ? *argument().usual : argument().read(text);
    }
  } catch (const BadInput& bad) {
    complaint_ = bad.what();
  }
  if (!value) return true;
  action_.arguments.emplace(argument().name, *value);
  if (!has_format(argument().schema, "seat")) title_ += " " + argument().text_of(*value);
  const bool is_whole = lacking_.size() == 1;
  is_whole ? client_.act(action_) : begin_argument();
  return !is_whole;
}

std::optional<JsonValue> ArgumentPrompt::pick(Key key) {
  const auto& choices = *argument().choices;
  if (argument().is_list() && key == key_enter) return argument().list_of(ticked_);
  if (choices.empty()) return {};
  if (key == key_down || key == key_right) cursor_ = (cursor_ + 1) % choices.size();
  if (key == key_up || key == key_left) cursor_ = (cursor_ + choices.size() - 1) % choices.size();
  if (key == key_backspace && !ticked_.empty()) ticked_.pop_back();
  if (key >= 'a' && key < 'a' + std::min(choices.size(), lettered_choices)) {
    cursor_ = key - 'a';
  } else if (const auto number = std::ranges::find(
                 choices, JsonValue::of(static_cast<int>(key) - '0'), &message::Choice::value);
             key >= '0' && key <= '9' && number != choices.end() && !number->label) {
    cursor_ = number - choices.begin();
  } else if (key != ' ' && key != key_enter) {
    return {};
  }
  const JsonValue& value = choices[cursor_].value;
  if (!argument().is_list()) return value;
  if (argument().allows_repeats() || std::erase(ticked_, value) == 0) ticked_.push_back(value);
  return {};
}

void ArgumentPrompt::draw(const Pane& pane) {
  const std::string& asked = argument().title;
  int row = 1 + draw_text(pane.below(1), asked == title_ ? asked : title_ + ": " + asked, strong);
  row += draw_text(pane.below(row), argument().description, faint);
  if (argument().choices) {
    const int rows = std::min(static_cast<int>(argument().choices->size()), pane.rows - row - 2);
    draw_choices(pane.part(row, 0, rows, pane.columns));
    row += rows;
  } else {
    row += draw_text(pane.below(row), "Type " + argument().offer_text());
    typed_.draw(pane.below(row++), "> ");
  }
  draw_text(pane.below(row), complaint_, {.colour = Colour::red, .bold = true});
}

void ArgumentPrompt::draw_choices(const Pane& pane) const {
  const auto& choices = *argument().choices;
  std::vector<StyledLine> lines;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    const auto ticks = std::ranges::count(ticked_, choices[i].value);
    const std::string box = ticks > 1 ? fmt::format("[{}] ", ticks) : ticks == 1 ? "[x] " : "[ ] ";
    lines.push_back({fmt::format("{} {} {}{} ", i == cursor_ ? '>' : ' ',
                                 i < lettered_choices ? static_cast<char>('a' + i) : ' ',
                                 argument().is_list() ? box : " ",
                                 choices[i].label.value_or(value_text(choices[i].value)))});
  }
  draw_list(pane, lines, static_cast<int>(cursor_));
}

std::string ArgumentPrompt::keys() const {
  if (!argument().choices) return "Enter confirms, Esc cancels";
  if (!argument().is_list()) return "A letter, a digit or Enter chooses, Esc cancels";
  return argument().allows_repeats()
             ? "A letter or Space adds, Backspace undoes, Enter confirms, Esc cancels"
             : "A letter or Space ticks, Enter confirms, Esc cancels";
}

}  // namespace dicehall::client
