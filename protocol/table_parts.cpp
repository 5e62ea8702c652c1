#include "protocol/table_parts.hpp"

namespace dicehall::message {

std::vector<WholeMove> whole_moves(const Moves& listed) {
  const std::size_t count =
      listed.arguments.empty() ? listed.points.size() : listed.arguments[0].second.items().size();
  std::vector<WholeMove> moves(count, {{listed.action}});
  for (const auto& [name, column] : listed.arguments) {
    const auto values = column.items();
    if (values.size() != count) column.refuse("must have an item for each move");
    for (std::size_t i = 0; i < count; ++i) moves[i].action.arguments.emplace(name, values[i]);
  }
  for (std::size_t i = 0; i < std::min(count, listed.points.size()); ++i)
    moves[i].points = listed.points[i];
  return moves;
}

std::optional<std::vector<JsonValue>> Turn::choices_of(std::string_view action,
                                                       std::string_view argument) const {
  for (const Choices& listed : choices) {
    if (listed.action != action || listed.argument != argument) continue;
    std::vector<JsonValue> values;
    values.reserve(listed.values.size());
    for (const Choice& choice : listed.values) values.push_back(choice.value);
    return values;
  }
  return {};
}

std::vector<WholeMove> Turn::moves_of(std::string_view action) const {
  if (!moves) return {};
  std::vector<Moves> all(moves->begin(), moves->end());
  if (!moves->text.empty()) all = read_as<std::vector<Moves>>(JsonValue::parse(moves->text));
  const auto listed = std::ranges::find(all, action, &Moves::action);
  return listed == all.end() ? std::vector<WholeMove>() : whole_moves(*listed);
}

}  // namespace dicehall::message
